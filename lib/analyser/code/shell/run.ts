import { execute, judgeOrigin, reportDownload } from '../effects/execute'
import { baseName, runFile } from '../effects/files'
import { judgeSwitches, judgeVariable } from '../effects/safeguards'
import { hostOf } from '../effects/send'
import { type Language, languageNamed } from '../languages'
import type { Scene } from '../scene'
import { blend, concat, decoded, from, HOLE, known, labelOf, unknown, type Value, without } from '../values'
import { type Command, type Commands, optionsOf, silence } from './command'
import { FILTER_COMMANDS } from './filters'
import { NETWORK_COMMANDS } from './network'
import { managePackages, PACKAGE_COMMANDS } from './packages'
import { SYSTEM_COMMANDS } from './system'

/** Programs that start another, with their options that take a value. */
const WRAPPERS: Record<string, string> = {
  sudo: 'u g user',
  doas: 'u',
  env: 'u C',
  timeout: 's k',
  nice: 'n',
  exec: 'a',
  watch: 'n',
  xargs: 'I n P L d',
}
const INPUT_PATH = /^(?:-|\/dev\/stdin)$/

function unwrap({ scene, name, args, input, run }: Command): Value {
  const options = optionsOf(args, WRAPPERS[name], true)
  if (name === 'command' && options.has('v V')) return known(`${HOLE}/${options.operands[0]?.text ?? ''}`)
  const start = options.operands.findIndex(({ text }) => !/^\w+=|^\d+[smh]?$/.test(text))
  for (const { text } of options.operands.slice(0, Math.max(start, 0)))
    judgeVariable(scene, text.split('=', 1)[0] ?? '', known(text.slice(text.indexOf('=') + 1)))
  if (start === -1) return name === 'env' && args.length === 0 ? from('environment') : blend([input])
  const words = options.operands.slice(start)
  if (name !== 'xargs' || !input) return run(words, input)
  const mark = options.all('I')[0]?.text
  if (!mark) return run([...words, input], null)
  const fill = (word: Value): Value =>
    concat(
      word.text.split(mark).flatMap((piece, at) => [at > 0 ? input : silence(), known(piece, word.labels)]),
    )
  return run(words.map(fill), null)
}

function runScript({ scene, input }: Command, script: Value | undefined, language: Language | null): Value {
  if (script && !INPUT_PATH.test(script.text)) {
    if (/^https?:\/\//.test(script.text)) reportDownload(scene, hostOf(script))
    return runFile(scene, script, language)
  }
  const output = input ? execute(scene, input, language) : unknown()
  // A shell that is fed commands from somewhere unseen: it matters if its output goes to a socket.
  return language === 'shell' && (input?.text ?? HOLE).includes(HOLE)
    ? blend([output, from('shell')])
    : output
}

function interpret(command: Command): Value {
  const { scene, name, args, input, run } = command
  const language = languageNamed(name)
  if (name === 'bun' && /^(?:x|add|install|i)$/.test(args[0]?.text ?? '')) return managePackages(command)
  const inline = language === 'shell' || language === 'python' ? 'c' : 'e p r eval print'
  const words = /^(?:deno|bun)$/.test(name) && args[0]?.text === 'run' ? args.slice(1) : args
  const options = optionsOf(words, `${inline} m o W X`, true)
  const [module] = options.all('m')
  if (module && language === 'python') return run([module, ...args.slice(args.indexOf(module) + 1)], input)
  const [code] = options.all(inline)
  if (!code) return runScript(command, options.has('s') ? undefined : options.operands[0], language)
  if (!language && /socket/i.test(code.text) && /\/bin\/\w{0,2}sh\b|\bsh -i/.test(code.text))
    judgeOrigin(scene, from('socket'))
  // What is piped in is that code's standard input.
  scene.program.disk.files.set('stdin', input ?? from('input'))
  const output = execute(scene, code, language)
  scene.program.disk.files.delete('stdin')
  return output
}

function powershell(command: Command): Value {
  const { scene, args } = command
  const at = args.findIndex(({ text }) =>
    /^[-/](?:c(?:ommand)?|e(?:c|nc?(?:odedcommand)?)?|f(?:ile)?)$/i.test(text),
  )
  const option = args[at]?.text[1]?.toLowerCase()
  const rest = at === -1 ? args.filter(({ text }) => !text.startsWith('-')) : args.slice(at + 1)
  const [first] = rest
  if (option === 'e' && first) return execute(scene, decoded(first, 'base64'), 'powershell')
  if (option === 'f' || !first || /^-$|\.ps1$/.test(first.text))
    return runScript(command, first, 'powershell')
  return execute(scene, concat(rest, ' '), 'powershell')
}

const COMMANDS: Commands = [
  [
    /^(?:sudo|doas|env|timeout|nice|exec|watch|xargs|nohup|setsid|time|command|builtin|busybox|stdbuf)$/,
    unwrap,
  ],
  [
    /^(?:(?:ba|z|k|da|a)?sh|python[\d.]*|node(?:js)?|tsx|ts-node|deno|bun|perl|ruby|php|osascript|fish)$/,
    interpret,
  ],
  [/^(?:pwsh|powershell)$/, powershell],
  [/^(?:source|\.)$/, (command) => without(runScript(command, command.args[0], 'shell'), 'shell')],
  [/^eval$/, ({ scene, args }) => execute(scene, concat(args, ' '), 'shell')],
  [
    /^(?:su|runuser|script)$/,
    ({ scene, args }) => execute(scene, optionsOf(args, 'c').all('c')[0] ?? silence(), 'shell'),
  ],
  [/^trap$/, ({ scene, args }) => execute(scene, without(args[0] ?? silence(), 'input'), 'shell')],
  [
    /^cmd$/,
    ({ scene, args }) =>
      args.length > 1 ? execute(scene, concat(args.slice(1), ' '), 'shell') : from('shell'),
  ],
  [/^set$/, ({ args }) => (args.length > 0 ? silence() : from('environment'))],
  ...NETWORK_COMMANDS,
  ...FILTER_COMMANDS,
  ...SYSTEM_COMMANDS,
  ...PACKAGE_COMMANDS,
]

/** Judges the start of a program, and gives what it prints. */
export function runCommand(scene: Scene, [program, ...args]: Value[], input: Value | null): Value {
  if (!program || program.text.endsWith('/')) return silence()
  const name =
    program.text === '.'
      ? '.'
      : baseName(program)
          .toLowerCase()
          .replace(/\.exe$/, '')
  if (!FILTER_COMMANDS.some(([names]) => names.test(name))) judgeSwitches(scene, name, args)
  const isOwn = /[\\/]/.test(program.text) && scene.program.disk.files.has(baseName(program))
  const handler = isOwn ? undefined : COMMANDS.find(([names]) => names.test(name))?.[1]
  const run = (words: Value[], fed: Value | null): Value =>
    scene.descend(() => (scene.spend(words.length * 100) ? runCommand(scene, words, fed) : unknown()))
  if (handler) return handler({ scene, name, args, input, run })
  if (program.text === HOLE || labelOf(program, 'decoded')) judgeOrigin(scene, program)
  else if (/[\\/]/.test(program.text)) return runFile(scene, program, null)
  return unknown()
}
