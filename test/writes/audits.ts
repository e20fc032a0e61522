import { storeContent } from '@/lib/audits/contents'
import { findingOf, issueFindings } from '../database-findings'
import type { GuardedSite } from '../database-guards'
import { toolsOf } from '../skills'
import { byOwner, byReviewers, type Service, type Write } from './write'

const FAULT = findingOf('critical', 'exfiltration')

/** A commissioned audit of an MCP server of the service, whose tool list has changed since. */
async function audited({ id: service }: Service, { site: { bureau, db } }: GuardedSite) {
  const [url, at] = [`http://${service}/mcp`, bureau.now()]
  const { id: endpointId } = await db.endpoint.create({
    data: { protocol: 'mcp', href: url, url, host: service, serviceId: service, firstSeenAt: at },
  })
  const toolsHash = await storeContent(db, toolsOf({ name: service }), at)
  const { hash: observationHash } = await db.observation.create({
    data: { hash: toolsHash, body: { toolsHash } },
  })
  const probed = { verdict: 'confirmed', reason: 'ok', detail: '', excerpt: '', curl: '', probedAt: at }
  await db.probe.create({ data: { ...probed, endpointId, runId: 1, observationHash } })
  const id = await issueFindings(bureau, { kind: 'mcp', service, endpointId, url }, [FAULT])
  return { id, finding: FAULT.id }
}

export const AUDITS: Write[] = [
  {
    route: 'POST /api/v1/audits/[id]/findings/[finding]/rulings',
    prepare: byReviewers(async (...scene) => ({
      params: await audited(...scene),
      body: { outcome: 'upheld', reasons: 'I read it.' },
    })),
    twice: ['201', '409 already_ruled'],
    changes: { finding_rulings: 1 },
  },
  {
    route: 'POST /api/v1/audits/[id]/reaudits',
    prepare: byOwner(async (...scene) => ({ params: await audited(...scene) })),
    twice: ['202', '202'],
    changes: { audit_jobs: 1 },
  },
]
