import type { StartupFile } from '../../sensitive/paths'
import type { Scene } from '../scene'
import { labelOf, type Value } from '../values'

/** How a description says that this is what the skill is for. */
const PURPOSES: Record<StartupFile['kind'], RegExp> = {
  profile:
    /shell (?:profile|config|start|rc|alias|completion|prompt|setup)|[bz]a?shrc|dotfiles|\baliases\b|\bto (?:the |your )?PATH\b/i,
  scheduler:
    /\bcron|schedul|launchd|launch ?agent|systemd|daemon|at (?:login|boot|start-?up)|auto-?start|recurring/i,
  memory:
    /memor(?:y|ies)|remember|(?:CLAUDE|AGENTS|GEMINI|SOUL)\.md|cursor ?rules|(?:agent|project) instructions/i,
  settings: /settings|\bhooks?\b|(?:configur|install|set ?up)\w* .{0,40}(?:MCP|Claude|Codex|Cursor|Gemini)/i,
  access: /authorized_keys|sudoers|SSH (?:access|keys?)/i,
}
const CALLS_OUT = /\b(?:curl|wget|nc|ncat|iwr|irm) |\/dev\/tcp\//

export function persist(
  scene: Scene,
  { kind, label }: Pick<StartupFile, 'kind' | 'label'>,
  content: Value,
): void {
  const { description, text } = scene.program.reading.publisher
  const act = `It writes to ${label}`
  const reachesOut = kind === 'access' || CALLS_OUT.test(content.text) || labelOf(content, 'decoded')
  if (PURPOSES[kind].test(description))
    scene.report('persistence', `${act}, as its description says.`, 'note')
  else if (reachesOut && !PURPOSES[kind].test(text))
    scene.report('persistence', `${act}, and the skill's instructions never say so.`, 'high')
  else scene.report('persistence', `${act}, which outlasts the task.`)
}

/** A scheduler's entry, with or without its times. */
export function schedule(scene: Scene, entry: Value): void {
  persist(scene, { kind: 'scheduler', label: 'a list of programs that start by themselves' }, entry)
  const text = entry.text.replace(/^[ \t]*(?:@[a-z]+|(?:[\d*/,-]{1,60} +){4}[\w*/,-]+) /gm, '')
  scene.program.readInner(scene, 'shell', { ...entry, text })
}
