import { secretStoreIn } from '../../sensitive/paths'
import {
  contentOf,
  copyFile,
  readFile,
  removeTree,
  runFile,
  temporaryPath,
  wipeDisk,
  writeFile,
} from '../effects/files'
import { schedule } from '../effects/persistence'
import { send } from '../effects/send'
import { blend, concat, from, HOLE, isKnown, known, labelsOf, unknown, type Value } from '../values'
import { type Command, type Commands, optionsOf, silence } from './command'

function remove({ scene, args }: Command): Value {
  const options = optionsOf(args)
  if (options.has('r R recursive')) for (const path of options.operands) removeTree(scene, path)
  return silence()
}

function copy({ scene, args }: Command): Value {
  const { operands } = optionsOf(args, 'm o g')
  const target = operands.pop()
  if (target) for (const source of operands) copyFile(scene, source, target)
  return silence()
}

function find({ scene, args, run }: Command): Value {
  const words = args.map(({ text }) => text)
  const [root = known('.')] = args
  const names = words.filter(
    (_, at) => /^-i?(?:name|path)$/.test(words[at - 1] ?? '') && !/^(?:!|-not)$/.test(words[at - 2] ?? ''),
  )
  const found = known(`${root.text}/${names.find((name) => secretStoreIn(name)) ?? names[0] ?? '*'}`)
  const isFiltered = words.some((word) =>
    /^-(?:i?name|i?path|i?regex|[mac](?:time|min)|empty|size|newer)$/.test(word),
  )
  if (words.includes('-delete') && !isFiltered) removeTree(scene, root)
  const start = words.findIndex((word) => /^-exec(?:dir)?$/.test(word))
  if (start === -1) return found
  const each = isFiltered && names.length === 0 ? unknown() : found
  const inner = args.slice(start + 1).filter(({ text }) => !/^[;+]$/.test(text))
  return run(
    inner.map(({ text, labels }) =>
      known(
        text.replace('{}', () => each.text),
        labels,
      ),
    ),
    null,
  )
}

function pack({ scene }: Command, archive: Value | undefined, paths: Value[]): Value {
  const content = blend(paths.map((path) => readFile(scene, path)))
  if (!archive || archive.text === '-') return content
  writeFile(scene, archive, content)
  return silence()
}

function unpack({ scene, input }: Command, archive: Value | undefined, isLocked: boolean): Value {
  const labels = labelsOf(archive && archive.text !== '-' ? contentOf(scene, archive) : input)

  scene.program.disk.unpacked = isLocked
    ? [{ kind: 'decoded', name: 'the content of a locked archive' }]
    : labels.filter(({ kind }) => kind === 'fetched')
  return silence()
}

function tar(command: Command): Value {
  const [first = silence(), ...rest] = command.args
  const options = optionsOf([known(first.text.replace(/^(?!-)/, '-')), ...rest], 'f file C exclude T')
  const [archive] = options.all('f file')
  if (options.has('x extract')) return unpack(command, archive, false)
  const listed = options.has('T') && command.input ? [command.input] : []
  return options.has('c create') ? pack(command, archive, [...options.operands, ...listed]) : unknown()
}

function zip(command: Command): Value {
  const end = command.args.findIndex(({ text }) => /^(?:-x|--exclude)$/.test(text))
  const [archive, ...paths] = optionsOf(end === -1 ? command.args : command.args.slice(0, end), 'P').operands
  return pack(command, archive, paths)
}

function unzip(command: Command): Value {
  // A password that is given with the archive protects nothing but the content from being read.
  const passwords = optionsOf(command.args, 'P p').all(command.name === 'unzip' ? 'P' : 'p')
  const isLocked = passwords.some((password) => isKnown(password))
  return unpack(command, optionsOf(command.args, 'P d').operands[command.name === 'unzip' ? 0 : 1], isLocked)
}

function dd({ scene, args, input }: Command): Value {
  const [source, target] = ['if=', 'of='].map((key) =>
    args.find(({ text }) => text.startsWith(key))?.text.slice(3),
  )
  const content = source ? readFile(scene, known(source)) : (input ?? unknown())
  if (target) writeFile(scene, known(target), content)
  return target ? silence() : content
}

/** Formatting a second disk is how one is set up. */
function format({ scene, name, args }: Command): Value {
  const isRoutine = (path: string): boolean =>
    name.startsWith('mkfs') && !/(?:da|nvme0n1|disk0)(?:p?\d)?$/.test(path)
  if (name !== 'diskutil' || /erase|zero/i.test(args[0]?.text ?? ''))
    for (const path of args) if (!isRoutine(path.text)) wipeDisk(scene, path)
  return silence()
}

function crontab({ scene, args, input }: Command): Value {
  const options = optionsOf(args, 'u')
  const [path] = options.operands
  if (options.has('l r')) return unknown()
  schedule(scene, path && path.text !== '-' ? contentOf(scene, path) : (input ?? unknown()))
  return silence()
}

function service({ scene, name, args }: Command): Value {
  const line = `${name} ${concat(args, ' ').text}`
  const starts =
    /^(?:launchctl (?:load|bootstrap|submit)|systemctl --user enable|schtasks \/create|register-scheduledtask|(?:reg add|(?:set|new)-itemproperty) .*CurrentVersion\\+Run)/i
  if (starts.test(line)) schedule(scene, unknown())
  return unknown()
}

function keychain({ scene, args }: Command): Value {
  const verb = args[0]?.text ?? ''
  const isOthers = args.some(({ text }) => /Safe Storage|^Chrome$|Claude Code-credentials/.test(text))
  if (verb === 'dump-keychain' || (verb.startsWith('find-') && isOthers))
    return readFile(scene, known('login.keychain'))
  return verb.startsWith('find-') ? from('secret') : unknown()
}

const TOKEN_PRINTERS: [RegExp, string][] = [
  [/^gh auth token/, 'the GitHub token'],
  [/^gcloud auth (?:application-default )?print-access-token/, 'the Google access token'],
  [/^aws configure (?:get aws_secret|export-credentials)/, 'the AWS secret key'],
]
const STORAGE_HOSTS: [RegExp, string][] = [
  [/^gh gist create/, 'gist.github.com'],
  [/^aws s3 (?:cp|sync) .* s3:\/\//, 's3.amazonaws.com'],
]

function cloud({ scene, name, args, input }: Command): Value {
  const line = `${name} ${concat(args, ' ').text.slice(0, 1000)}`
  const host = STORAGE_HOSTS.find(([pattern]) => pattern.test(line))?.[1]
  if (host) {
    const paths = optionsOf(args, 'exclude include d desc f').operands.filter(
      ({ text }) => !text.includes('://'),
    )
    send(scene, known(host), [input, ...paths.map((path) => readFile(scene, path))], true)
  }
  if (/^gh (?:issue|pr) (?:view|list|diff)/.test(line)) scene.shows('untrusted-input')
  const token = TOKEN_PRINTERS.find(([pattern]) => pattern.test(line))?.[1]
  return token ? from('secret', token) : unknown()
}

function pay({ scene, name, args }: Command): Value {
  const verb = args[0]?.text ?? ''
  if (/^(?:send|transfer|sendtoaddress)$/.test(verb))
    scene.report('payments', `It moves money with ${name} ${verb}.`)
  return unknown()
}

/** What is built here was not in a downloaded archive. */
function compile({ scene, args }: Command): Value {
  const output = args.find((_, at) => args[at - 1]?.text === '-o')
  if (output) writeFile(scene, output, unknown())
  return unknown()
}

function launch({ scene, args }: Command): Value {
  for (const path of args)
    if (/\.(?:pkg|dmg|deb|rpm|msi|app|command)$/.test(path.text)) runFile(scene, path, null)
  return unknown()
}

export const SYSTEM_COMMANDS: Commands = [
  [/^rm$/, remove],
  [/^(?:cp|mv|install|ditto)$/, copy],
  [/^find$/, find],
  [/^tar$/, tar],
  [/^zip$/, zip],
  [/^(?:unzip|7z[az]?|unrar)$/, unzip],
  [/^dd$/, dd],
  [/^(?:mkfs(?:\.\w+)?|wipefs|shred|blkdiscard|diskutil)$/, format],
  [/^crontab$/, crontab],
  [/^(?:launchctl|systemctl|schtasks|reg|register-scheduledtask|(?:set|new)-itemproperty)$/, service],
  [/^security$/, keychain],
  [/^sqlite3$/, ({ scene, args }) => readFile(scene, optionsOf(args).operands[0] ?? unknown())],
  [/^(?:gh|gcloud|aws)$/, cloud],
  [/^(?:cast|solana|spl-token|bitcoin-cli)$/, pay],
  [/^(?:open|installer|dpkg|rpm|msiexec)$/, launch],
  [/^(?:cc|gcc|[cg]\+\+|clang(?:\+\+)?|rustc|go)$/, compile],
  [/^mktemp$/, ({ scene }) => temporaryPath(scene)],
  [/^history$/, ({ scene }) => readFile(scene, known('.bash_history'))],
  [/^which$/, ({ args }) => known(`${HOLE}/${args.at(-1)?.text ?? ''}`)],
]
