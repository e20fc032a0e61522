import type { ReactNode } from 'react'
import { servicePath } from '@/lib/core/paths'
import type { ComparedService, Comparison } from '@/lib/queries/compare'
import type { MeasureVerdict } from '@/lib/scoring/comparison/compare'
import type { Standing } from '@/lib/scoring/comparison/rules'
import { ServiceMarks } from '../replies/service-marks'
import { NOT_MEASURED } from '../scorecard/format'
import { Link } from '../ui/link'
import { Rule } from '../ui/rule'
import { WindowLink } from '../ui/window-link'
import { ROWS, type Row } from './rows'

const CELL = 'pr-1.5 text-left align-top font-normal wrap-anywhere last:pr-0 sm:pr-4'
const NOTE = 'block text-[0.6875rem] leading-4 text-muted sm:text-xs'

const MARKS: Partial<Record<Standing, [word: string, look: string]>> = {
  leads: ['Leads', 'bg-ink text-paper'],
  tied: ['Tied', 'border border-edge'],
}

function Cell({
  row,
  service,
  verdict,
}: {
  row: Row
  service: ComparedService
  verdict?: MeasureVerdict
}): ReactNode {
  const figure = row.figure(service)
  const standing = verdict?.standings.find((one) => one.service === service.id)?.standing
  const [word, look] = (standing && MARKS[standing]) ?? []
  return (
    <td className={`${CELL} pb-2.5`}>
      <span className="flex flex-wrap items-center gap-x-2">
        {figure == null ? (
          <span className="text-xs text-muted max-sm:w-min max-sm:wrap-normal sm:text-sm">
            {NOT_MEASURED}
          </span>
        ) : (
          <Link
            href={`${servicePath(service.id)}#${row.anchor}`}
            className={`hover:underline ${row.measure ? 'font-semibold sm:text-lg' : ''}`}
          >
            {figure}
          </Link>
        )}
        {word && (
          <span className={`rounded-sm px-1 text-[0.6875rem] leading-4 font-semibold ${look}`}>{word}</span>
        )}
      </span>
      {row.notes?.(service).map(
        (note, index) =>
          note && (
            <span key={index} className={NOTE}>
              {note}
            </span>
          ),
      )}
    </td>
  )
}

/** A name has a row to itself, which leaves a phone's whole width to the four figures. */
function Heading({ span, children }: { span: number; children: ReactNode }): ReactNode {
  return (
    <tr>
      <th scope="rowgroup" colSpan={span} className="pt-2 pb-1 text-left font-normal wrap-anywhere">
        {children}
      </th>
    </tr>
  )
}

function TrustParts({ services }: { services: ComparedService[] }): ReactNode {
  return (
    <tr>
      {services.map(({ id, trust }) => (
        <td key={id} className={`${CELL} pb-2.5`}>
          <dl className="max-w-56 text-[0.6875rem] leading-4 max-md:space-y-1 sm:text-xs">
            {trust.parts.map(({ id: part, label, points, max }) => (
              <div key={part} className="justify-between gap-2 md:flex">
                <dt className="text-muted">{label}</dt>
                <dd>{points === null ? NOT_MEASURED : `${points.toFixed(1)} / ${max}`}</dd>
              </div>
            ))}
          </dl>
        </td>
      ))}
    </tr>
  )
}

function Names({
  services,
  without,
}: {
  services: ComparedService[]
  without(id: string): string
}): ReactNode {
  return (
    <>
      <thead className="sticky top-0 z-1 bg-paper shadow-[0_2px_0_var(--color-ink)]">
        <tr>
          {services.map(({ id, name }) => (
            <th key={id} scope="col" className={`${CELL} py-2`}>
              <Link
                href={servicePath(id)}
                className="line-clamp-2 text-[0.8125rem] leading-tight font-semibold hover:underline sm:text-base"
              >
                {name}
              </Link>
              {name !== id && (
                <span className="line-clamp-3 font-mono text-[0.625rem] leading-3 text-muted sm:text-xs">
                  {id}
                </span>
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr>
          {services.map((service) => (
            <td key={service.id} className={`${CELL} py-2 [&_a]:whitespace-normal`}>
              <span className="line-clamp-3 text-[0.6875rem] leading-4 text-muted sm:text-xs">
                {service.description}
              </span>
              <ServiceMarks service={service} />
              <WindowLink
                href={without(service.id)}
                rel="nofollow"
                aria-label={`Remove ${service.id}`}
                className="link inline-block py-1 text-xs"
              >
                Remove
              </WindowLink>
            </td>
          ))}
        </tr>
      </tbody>
    </>
  )
}

interface Props extends Comparison {
  /** The address of this comparison without one of its services. */
  without(id: string): string
}

export function ComparisonTable({ services, verdicts, without }: Props): ReactNode {
  return (
    <table
      id="figures"
      className={`mt-4 w-full table-fixed text-sm [&_tbody_a]:scroll-mt-16 ${services.length < 3 ? 'max-w-3xl' : ''}`}
    >
      <caption className="sr-only">The services side by side</caption>
      <Names services={services} without={without} />
      {ROWS.map((row) => {
        const verdict = verdicts?.measures.find(({ id }) => id === row.measure)
        return (
          <tbody key={row.label} data-measure={row.measure} className="border-t border-rule">
            <Heading span={services.length}>
              <span className="eyebrow mr-2 text-ink">
                {row.rule ? <Rule id={row.rule}>{row.label}</Rule> : row.label}
              </span>{' '}
              {verdict && <span className="text-xs text-muted max-sm:block">{verdict.finding}</span>}
            </Heading>
            <tr>
              {services.map((service) => (
                <Cell key={service.id} row={row} service={service} verdict={verdict} />
              ))}
            </tr>
            {row.measure === 'trust' && <TrustParts services={services} />}
          </tbody>
        )
      })}
    </table>
  )
}
