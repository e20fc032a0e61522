import type { ReactNode } from 'react'
import type { Command } from '@/lib/api/reference/curl'
import type { Entry } from '@/lib/api/reference/entries'
import { plural } from '@/lib/core/text'
import { Copyable } from '../ui/copyable'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Prose } from '../ui/prose'
import { Answers, Fields } from './fields'
import { Breakable, Described, TypeName } from './text'

const SESSIONS = { needed: 'Needs a session', heeded: 'Heeds a session, if one is sent' }

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="mt-4">
      <h3 className="eyebrow border-b border-ink/70 pb-1">{title}</h3>
      {children}
    </div>
  )
}

export function CommandLine({ label = 'Try it', command }: { label?: string; command: Command }): ReactNode {
  return (
    <div>
      <Copyable label={label}>{command.line}</Copyable>
      {command.needs.length > 0 && (
        <p className="mt-1 text-xs text-muted sm:ml-19 [&_code]:font-mono">
          <Described>{`It needs ${command.needs.map((name) => `\`${name}\``).join(', ')}.`}</Described>
        </p>
      )}
    </div>
  )
}

export function Operation({ entry }: { entry: Entry }): ReactNode {
  const { id, method, path, summary, description, session, parameters, body, command } = entry
  const { answers, commonStatuses, replyFields } = entry
  const aside = session && (
    <Link href="/docs/api#sessions" className="link">
      {SESSIONS[session]}
    </Link>
  )
  return (
    <Section id={id} title={summary} aside={aside}>
      <p className="mb-3 font-mono text-[0.8125rem] wrap-anywhere">
        <span className="font-semibold">{method}</span> <Breakable>{path}</Breakable>
      </p>
      {description && (
        <Prose>
          <p className="max-w-3xl">
            <Described>{description}</Described>
          </p>
        </Prose>
      )}
      {command && <CommandLine command={command} />}
      {parameters.length > 0 && (
        <Part title="Parameters">
          <Fields fields={parameters} isSent />
        </Part>
      )}
      {body && (
        <Part title="Body">
          {body.fields.length > 0 && <Fields fields={body.fields} isSent={command !== null} />}
          {body.type.length > 1 && (
            <p className="mt-1.5 text-xs text-muted wrap-anywhere">
              It is sent as: <TypeName type={body.type} />.
            </p>
          )}
        </Part>
      )}
      <Part title={command ? 'Answers' : 'Your answer'}>
        <Answers answers={answers} />
        {commonStatuses.length > 0 && (
          <p className="mt-1.5 text-xs text-muted">
            Also {commonStatuses.join(', ')},{' '}
            <Link href="/docs/api#statuses" className="link">
              as on any route
            </Link>
            .
          </p>
        )}
        {replyFields.length > 0 && (
          <details className="mt-2">
            <summary className="text-xs text-accent">
              The answer's {plural(replyFields.length, 'field')}
            </summary>
            <Fields fields={replyFields} />
          </details>
        )}
      </Part>
    </Section>
  )
}
