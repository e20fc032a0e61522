import { InngestStub, SIGNING_KEY } from '../database-inngest'
import type { Sites } from './sites'

/** Inngest's stand-in for real web processes. Each step goes to the next of them, and audits start by themselves. */
export async function inngestFor(sites: Sites) {
  const inngest = new InngestStub()
  const origin = await inngest.listen()
  inngest.handler = {
    async POST(request: Request) {
      const { pathname, search } = new URL(request.url)
      const headers = Object.fromEntries([...request.headers].filter(([name]) => name !== 'host'))
      const { status, text } = await sites.fetch(pathname + search, {
        method: 'POST',
        headers,
        body: await request.text(),
      })
      return new Response(text, { status })
    },
  }
  // Both processes announce each job, and here each announcement is delivered.
  inngest.onEvent = (event) => {
    if (event.name === 'assay/audit.due') inngest.run('audit', event).catch(() => {})
  }
  return {
    inngest,
    env: { INNGEST_BASE_URL: origin, INNGEST_SIGNING_KEY: SIGNING_KEY, INNGEST_EVENT_KEY: 'events' },
  }
}
