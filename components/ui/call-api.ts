import { isObject, type JsonObject } from '@/lib/core/json'

/** The API's refusal, with the members of its problem. */
export class ApiProblem extends Error {
  override name = 'ApiProblem'

  constructor(readonly problem: JsonObject) {
    super(String(problem.detail))
  }
}

/** Asks this site's API from the browser, and posts `body` if there is one. Its errors are fit to show. */
export async function callApi<Answer>(path: string, body?: object): Promise<Answer> {
  const request = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  }
  const response = await fetch(path, { cache: 'no-store', ...request }).catch(() => null)
  const answer: unknown = await response?.json().catch(() => null)
  if (isObject(answer) && response?.ok) return answer as Answer
  if (isObject(answer) && typeof answer.detail === 'string') throw new ApiProblem(answer)
  throw new Error('The site did not answer. Please try again.')
}
