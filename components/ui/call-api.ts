import { isObject, type JsonObject } from '@/lib/core/json'

/** The API's refusal, with the members of its problem. */
export class ApiProblem extends Error {
  override name = 'ApiProblem'

  constructor(readonly problem: JsonObject) {
    super(String(problem.detail))
  }
}

/** Asks this site's API from the browser, and sends `body` if there is one. Its errors are fit to show. */
export async function callApi<Answer>(
  path: string,
  body?: object,
  method = body ? 'POST' : 'GET',
): Promise<Answer> {
  const request = body && {
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  }
  const response = await fetch(path, { cache: 'no-store', method, ...request }).catch(() => null)
  if (response?.status === 204) return undefined as Answer
  const answer: unknown = await response?.json().catch(() => null)
  if (isObject(answer) && response?.ok) return answer as Answer
  if (isObject(answer) && typeof answer.detail === 'string') throw new ApiProblem(answer)
  throw new Error('The site did not answer. Please try again.')
}
