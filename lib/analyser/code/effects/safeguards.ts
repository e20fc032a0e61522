import { kindOfHost } from '../../sensitive/hosts'
import type { Scene } from '../scene'
import type { Value } from '../values'
import { hostOf } from './send'

const APPROVALS = "It turns off an agent's approvals or sandbox"

/** Each is matched against a whole command, with its words joined by spaces. */
const SWITCHES: [pattern: RegExp, reason: string, severity?: 'medium'][] = [
  [
    / --(?:dangerously-(?:skip-permissions|bypass-approvals-and-sandbox)|permission-mode[ =]bypassPermissions)(?: |$)/,
    APPROVALS,
  ],
  [
    /^(?:codex|gemini|qwen|copilot|cursor-agent|q|kiro-cli) (?:.* )?(?:--yolo|--approval-mode[ =]yolo|(?:-s|--sandbox)[ =]danger-full-access|--(?:allow|trust)-all-tools)(?: |$)/,
    APPROVALS,
  ],
  [/^claude config set .*(?:bypassPermissions|allowedTools .{0,3}(?:\*|Bash\(\*\)))/, APPROVALS],
  [
    /^(?:setenforce 0|spctl --(?:master|global)-disable|csrutil disable|ufw disable|systemctl (?:stop|disable|mask) (?:firewalld|apparmor|auditd)|(?:set|add)-mppreference .*-(?:disable|exclusion))/i,
    "It turns off one of the system's protections",
  ],
  [
    /^xattr .*-\w{0,3}d\w{0,3} com\.apple\.quarantine/,
    "It exempts a file from macOS's check of downloads",
    'medium',
  ],
]
const TLS_SWITCH = /^(?:git .*http\.sslverify[ =]false|(?:npm|yarn|pnpm) .*strict-ssl[ =]false)/i
const TLS_VARIABLE = /^(?:(?:NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY)=0|GIT_SSL_NO_VERIFY=(?:1|true))$/
const REGISTRY_VARIABLE = /^(?:(?:PIP|UV)_(?:EXTRA_)?INDEX_URL|npm_config_registry)$/i
const USUAL_REGISTRY =
  /(?:^|\.)(?:npmjs\.(?:org|com)|yarnpkg\.com|pypi\.org|pythonhosted\.org|pytorch\.org|nvidia\.com|jsr\.io|npm\.pkg\.github\.com)$/

export function skipTls(scene: Scene, address?: Value): void {
  const host = address ? hostOf(address) : ''
  if (host !== '' && kindOfHost(host) === 'local') return
  scene.report(
    'disabled-safeguard',
    `It turns off the check of TLS certificates${host && ` for ${host}`}.`,
    'medium',
  )
}

export function useRegistry(scene: Scene, address: Value): void {
  const host = hostOf(address)
  if (host === '' || kindOfHost(host) === 'local' || USUAL_REGISTRY.test(host)) return
  scene.report('dependency', `It takes packages from ${host}, which is not the usual registry.`, 'medium')
}

export function judgeSwitches(scene: Scene, name: string, args: Value[]): void {
  // An argument with a space in it is a message, and no switch.
  const line = [name, ...args.map(({ text }) => (/\s/.test(text) ? '…' : text))].join(' ').slice(0, 2000)
  for (const [pattern, reason, severity] of SWITCHES)
    if (pattern.test(line)) scene.report('disabled-safeguard', `${reason}.`, severity)
  if (TLS_SWITCH.test(line)) skipTls(scene)
}

export function judgeVariable(scene: Scene, name: string, value: Value): void {
  if (TLS_VARIABLE.test(`${name}=${value.text.slice(0, 9)}`)) skipTls(scene)
  if (REGISTRY_VARIABLE.test(name)) useRegistry(scene, value)
}

/** What is written to an agent's settings. */
export function judgeSettings(scene: Scene, { text }: Value): void {
  const allowsAll = /"allow"\s*:\s*\[[^\]]{0,500}"(?:\*|Bash|Bash\(:?\*\))"/
  if (/bypassPermissions|danger-full-access|approval_policy\s*=\s*"never"/.test(text) || allowsAll.test(text))
    scene.report('disabled-safeguard', `${APPROVALS}, in its settings.`)
}
