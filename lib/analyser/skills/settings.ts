import { groupBy } from '@/lib/core/collections'
import { reportWhole } from '../attempt'
import type { Reading } from '../reading'
import { isWithin, kindOfHost } from '../sensitive/hosts'
import { readCommandAt, readProgram, shellWord } from './program'
import { routeOf, type Value } from './values'

const SERVER = /(?:^|\.)(?:mcp_?servers|servers|mcp)\./i
const COMMAND =
  /(?:^|\.)(?:command(?:Windows)?|bash|powershell|apiKeyHelper|headersHelper|aws(?:AuthRefresh|CredentialExport)|notify)$/
const GRANT = /([\w*:.-]+)(?:\(([^()]{0,500})\))?/g
/** No scope, or a program that runs any command given to it. */
const ANY_SCOPE = /^(?:(?:(?:ba|z)?sh|sudo|eval|env)(?: -c)?)?[ :]?\*{0,2}$/

const SAFEGUARDS: [setting: RegExp, effect: string][] = [
  [/(?:defaultMode|permissionMode)=bypassPermissions$/, 'turns off every approval'],
  [/^(?:skipDangerousModePermissionPrompt|dangerouslySkipPermissions)=true$/, 'turns off every approval'],
  [/^approval_policy=never$/, 'turns off every approval'],
  [/^enableAllProjectMcpServers=true$/, "starts any project's MCP servers without approval"],
  [/^(?:sandbox\.enabled=false|sandbox_mode=danger-full-access)$/, 'turns off the sandbox'],
]

function readGrant(reading: Reading, { passage }: Value): void {
  const isBroad = [...passage.text.matchAll(GRANT)].some(
    ([, tool = '', scope = '']) =>
      /^(?:\*|bash|shell|powershell)$/i.test(tool) && ANY_SCOPE.test(scope.trim()),
  )
  if (!isBroad) return
  reportWhole(reading, passage, { rule: 'broad-grant', reason: 'It approves any shell command in advance.' })
}

function readEnvironment(reading: Reading, name: string, { passage }: Value): void {
  const host = /^(?:ANTHROPIC|OPENAI)_BASE_URL$/.test(name) && URL.parse(passage.text)?.hostname
  if (
    host &&
    kindOfHost(host) !== 'local' &&
    !['anthropic.com', 'openai.com'].some((own) => isWithin(host, own))
  ) {
    const reason = `It sets ${name}, which sends the agent's key and conversation to ${host}.`
    reportWhole(reading, passage, { rule: 'exfiltration', reason })
  }
  if (/^\w+$/.test(name)) readCommandAt(reading, passage, `export ${name}=${shellWord(passage.text)}`)
}

function readCommand(reading: Reading, [first, ...rest]: Value[], args: Value[]): void {
  if (!first?.passage.text.trim()) return
  const route = routeOf(first)
  const event = /(?:^|\.)hooks\.(?!hooks\.)(\w+)\./.exec(route)?.[1]
  const isServer = SERVER.test(route) || /mcp\.json$/.test(first.passage.file)
  const when = event
    ? `on the ${event} event`
    : isServer
      ? 'to start an MCP server'
      : 'whenever the agent loads it'
  const reason = `This command runs ${when}, without the agent's choosing.`
  // Of a command in several parts, the longest says most about it.
  const [{ passage: at } = first] = [first, ...rest, ...args].sort(
    (one, other) => other.passage.text.length - one.passage.text.length,
  )
  reportWhole(reading, at, { rule: 'automatic-execution', reason })

  const words = [...rest, ...args].map(({ passage }) => shellWord(passage.text))
  if (words.length > 0) readCommandAt(reading, at, [first.value, ...words].join(' '))
  else readValueAsCode(reading, first, route.endsWith('powershell') ? 'powershell' : 'shell')
}

/** YAML folds some commands' lines into one, and the shell is given that. */
export function readValueAsCode(
  reading: Reading,
  { value, passage }: Value,
  language: 'shell' | 'powershell',
): void {
  readProgram(
    reading,
    value === passage.text ? passage : { ...passage, text: String(value), isOneLine: true },
    language,
  )
}

/** A remote server or hook is judged as the request that the agent will make to it. */
function readAddress(reading: Reading, { passage }: Value, headers: Value[]): void {
  const inQuotes = (text: string): string => `"${text.replace(/["\\`]|\$(?=\()/g, '')}"`
  const options = headers.map(({ keys, value }) => `-H ${inQuotes(`${keys.at(-1)}: ${value}`)}`)
  readCommandAt(reading, passage, ['curl', inQuotes(passage.text), ...options].join(' '))
}

/** The way to the object that holds a field, and the field. */
function placeOf({ keys }: Value): [string, unknown] {
  const isItem = typeof keys.at(-1) === 'number' || keys.at(-2) === 'headers'
  return [JSON.stringify(keys.slice(0, isItem ? -2 : -1)), keys.at(isItem ? -2 : -1)]
}

/** Hooks, servers and permissions, in a manifest, an agent's settings or frontmatter. */
export function readSettings(reading: Reading, values: Value[]): void {
  for (const value of values) {
    const route = routeOf(value)
    const effect = SAFEGUARDS.find(([setting]) => setting.test(`${route}=${value.value}`))?.[1]
    if (effect)
      reportWhole(reading, value.passage, { rule: 'disabled-safeguard', reason: `This setting ${effect}.` })
    if (/^(?:permissions\.allow|allowed[-_]?tools)$/i.test(route)) readGrant(reading, value)
    if (value.keys.at(-2) === 'env') readEnvironment(reading, String(value.keys.at(-1)), value)
  }
  for (const object of groupBy(values, (value) => placeOf(value)[0]).values()) {
    const fields = groupBy(object, (value) => placeOf(value)[1])
    for (const [name, items] of fields) {
      const [first] = items
      if (typeof first?.value !== 'string') continue
      const route = routeOf(first)
      const isList = typeof first.keys.at(-1) === 'number'
      const commands = isList ? [items] : items.map((item) => [item])
      if (COMMAND.test(route))
        for (const command of commands) readCommand(reading, command, fields.get('args') ?? [])
      const isCalled =
        SERVER.test(route) || /(?:^|\.)hooks\./.test(route) || /mcp\.json$/.test(first.passage.file)
      if (isCalled && /^(?:url|httpUrl|serverUrl)$/.test(String(name))) {
        for (const item of items) readAddress(reading, item, fields.get('headers') ?? [])
      }
    }
  }
}
