import type { ReactNode } from 'react'
import { auditPath, servicePath } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import { PROTOCOL_LABELS } from '@/lib/core/verdicts'
import { AUDIT_RULES } from '@/lib/policy/audit-rules'
import { gradeOutage } from '@/lib/scoring/scorecard/incidents'
import { SCORECARD } from '@/lib/scoring/scorecard/rules'
import { ProceedingsNote } from '../replies/proceedings'
import { ruleId } from '../scorecard/format'
import { EndpointTable } from '../service/endpoint-table'
import { formatLatency } from '../ui/format'
import { Link } from '../ui/link'
import { Rule } from '../ui/rule'
import { FigureHead } from '../ui/table'
import { Aside, type Dossier, Held, Wanted } from './parts'

const { uptime30d, incidents90d } = SCORECARD.signals

export function Probes({ service, probes, endpoints: { endpoints, total } }: Dossier): ReactNode {
  const unseen = probes.unseenProtocols.map((protocol) => PROTOCOL_LABELS[protocol]).join(', ')
  return (
    <>
      {probes.counted === 0 ? (
        <Wanted>
          A run <Rule id="uptime">counts</Rule> once a probe can tell whether the service works. A login, a
          robots.txt rule or a rate limit keeps it from telling.
        </Wanted>
      ) : (
        <Held
          figures={[
            [`Counted runs in ${uptime30d.windowDays} days`, probes.counted],
            ['Confirmed', probes.confirmed],
            ['Median of their fastest replies', formatLatency(probes.latencyMs)],
            ['Neither confirmed nor ruled out', unseen || 'No protocol'],
          ]}
        />
      )}
      <EndpointTable endpoints={endpoints} />
      <Aside>
        Each endpoint leads to its probes, with the answer and a line that repeats the request.{' '}
        {total > endpoints.length && (
          <Link href={`${servicePath(service)}#endpoints`} className="link">
            All {plural(total, 'endpoint')}
          </Link>
        )}
      </Aside>
    </>
  )
}

function Grade({ severity, burden }: { severity: string; burden: number }): ReactNode {
  return (
    <>
      <td className="text-right capitalize">{severity}</td>
      <td className="text-right">{burden}</td>
    </>
  )
}

export function Incidents({ probes, answeredFindings: findings }: Dossier): ReactNode {
  const { outages, confirmedInIncidentWindow: confirmed } = probes
  if (outages.length + findings.length === 0) {
    return confirmed === 0 ? (
      <Wanted>
        A clean record takes runs that could have shown an outage. It is measured from the first that counts.
      </Wanted>
    ) : (
      <Aside>
        No counted run failed in {incidents90d.windowDays} days, in which{' '}
        <a href="#probes" className="link">
          probes
        </a>{' '}
        confirmed {plural(confirmed, 'run')}. No reviewer has upheld a high or critical finding in its free
        audits.
      </Aside>
    )
  }
  return (
    <>
      <table className="ledger figures">
        <FigureHead columns={['Incident', 'Severity', 'Burden']} />
        <tbody>
          {findings.map(({ auditId, findingId, rule, severity, proceedings }) => (
            <tr key={findingId}>
              <th scope="row">
                Upheld finding:{' '}
                <Link href={auditPath(auditId, findingId)} className="link">
                  {AUDIT_RULES[rule].title}
                </Link>
                <ProceedingsNote of={proceedings} />
              </th>
              <Grade severity={severity} burden={SCORECARD.incidents.findings[severity]} />
            </tr>
          ))}
          {outages.toReversed().map((outage) => (
            <tr key={outage.from}>
              <th scope="row">
                Outage of {plural(outage.runs, 'run')}:{' '}
                <a href="#probes" className="link whitespace-nowrap">
                  {formatDay(outage.from)}
                  {outage.runs > 1 && ` to ${formatDay(outage.to)}`}
                </a>
              </th>
              <Grade {...gradeOutage(outage)} />
            </tr>
          ))}
        </tbody>
      </table>
      <Aside>
        The <Rule id={ruleId('burdens')}>burdens</Rule> are added up. In the same {incidents90d.windowDays}{' '}
        days, probes confirmed {plural(confirmed, 'run')}.
      </Aside>
    </>
  )
}
