import { isSecretName } from '../../sensitive/keys'
import { contentOf, readFile, writeFile } from '../effects/files'
import { compare, digestOf, verifyDownloads } from '../effects/verify'
import {
  backwards,
  blend,
  concat,
  decoded,
  environmentVariable,
  from,
  HOLE,
  isKnown,
  known,
  labelOf,
  pieceOf,
  spelt,
  unescaped,
  unknown,
  type Value,
  without,
} from '../values'
import { type Command, type Commands, optionsOf, silence } from './command'
import { secureClient } from './network'

/** A search for secrets in general, and not for one service's settings. */
export const ANY_SECRET = /(?:^|[|('"/])(?:\.\*)?_?(?:(?:api_?)?key|token|secret|pass(?:w|\b)|credential)/i

/** The files' content, or else the input. */
function through({ scene, input }: Command, paths: Value[]): Value {
  const files = paths.filter(({ text }) => text !== '-').map((path) => readFile(scene, path))
  return files.length > 0 ? concat(files, '\n') : (input ?? unknown())
}

function echo({ args }: Command): Value {
  const { text, labels } = concat(
    args.filter(({ text }) => !/^-[neE]+$/.test(text)),
    ' ',
  )
  return /^-n?e/.test(args[0]?.text ?? '') ? withEscapes(known(text, labels)) : known(text, labels)
}

function withEscapes({ text, labels }: Value): Value {
  return spelt(text, known(unescaped(text), labels))
}

function printf({ args: [format = silence(), ...rest] }: Command): Value {
  const { text, labels } = withEscapes(format)
  const parts = text
    .split(/%[-\d.]*[sdbq]/)
    .flatMap((piece, at) => [known(piece, labels), rest[at] ?? silence()])
  return concat([...parts, ...rest.slice(parts.length / 2)])
}

function grep({ scene, args, input }: Command): Value {
  const options = optionsOf(args, 'e f m A B C include exclude exclude-dir g')
  const patterns = options.has('e') ? options.all('e') : options.operands.splice(0, 1)
  const pattern = patterns.map(({ text }) => text).join('|')
  compare(scene, [input, ...patterns])
  if (options.has('q c l L quiet count')) return unknown()
  const isWide =
    options.has('v') || ANY_SECRET.test(pattern) || /^(?:|\.|=|\.\*)$|aws_secret|PRIVATE KEY/.test(pattern)
  const read = isWide ? readFile : contentOf
  const source =
    options.operands.length > 0 ? blend(options.operands.map((path) => read(scene, path))) : blend([input])
  if (isWide) return source
  const name = /^\^?(\w+)=?$/.exec(pattern)?.[1] ?? ''
  if (labelOf(source, 'environment', 'store') && isSecretName(name)) return from('secret', name)
  return without(pieceOf(source), 'environment')
}

/** `cut`, `sed` and `awk` pick from the environment only to list names or to mask values. */
function pick(command: Command): Value {
  const options = optionsOf(command.args, 'd f c F v e')
  const hasScript = command.name !== 'cut' && !options.has('e')
  const paths = options.operands.slice(hasScript ? 1 : 0)
  if (command.name === 'sed' && options.has('i in-place')) {
    for (const path of paths) writeFile(command.scene, path, blend([]))
    return silence()
  }
  const source = through(command, paths)
  const script = command.args.map(({ text }) => text).join(' ')
  const dropsValues = /-f ?1\b|\$1\b|=\.[*+]|=\[|-c/.test(script)
  if (dropsValues) return without(blend([source]), 'environment', 'secret', 'store')
  return labelOf(source, 'store')?.store === 'env' ? pieceOf(source) : blend([source])
}

function jq(command: Command): Value {
  const { args } = command
  const isNamed = (at: number): boolean => /^--(?:arg|argjson|rawfile)$/.test(args[at]?.text ?? '')
  const given = args.flatMap((arg, at) => {
    if (!isNamed(at - 2)) return []
    return args[at - 2]?.text === '--rawfile' ? readFile(command.scene, arg) : arg
  })
  const [filter = known('.'), ...paths] = optionsOf(
    args.filter((_, at) => !isNamed(at - 1) && !isNamed(at - 2)),
  ).operands
  if (/^(?:env|\$ENV)$/.test(filter.text)) return from('environment')
  const source = through(command, paths)
  const labels = blend([/\.\w/.test(filter.text) ? pieceOf(source) : source, ...given]).labels
  // An assignment's text is kept, to see what goes into a file of settings.
  return known(/ \+?= /.test(filter.text) ? HOLE + filter.text : HOLE, labels)
}

function base64(command: Command): Value {
  const options = optionsOf(command.args, 'w wrap i o b')
  const source = through(command, [...options.operands, ...options.all('i')])
  return options.has('d D decode')
    ? decoded(source, command.name === 'base64' ? 'base64' : null)
    : blend([source])
}

function openssl(command: Command): Value {
  const words = command.args.map(({ text }) => text)
  const after = (option: string): Value[] => command.args.filter((_, at) => words[at - 1] === option)
  if (words[0] === 's_client') return secureClient(command)
  if (/^(?:dgst|sha\d{3})$/.test(words[0] ?? ''))
    return words.includes('-verify') ? verify(command) : digestOf(command.scene, [])
  if (!/^(?:enc|base64|aes-.*)$/.test(words[0] ?? '')) return unknown()
  const source = through(command, after('-in'))
  const result = words.includes('-d')
    ? decoded(source, words[0] === 'base64' ? 'base64' : null)
    : blend([source])
  const [path] = after('-out')
  if (path) writeFile(command.scene, path, result)
  return path ? silence() : result
}

function verify({ scene }: Command): Value {
  verifyDownloads(scene)
  return unknown()
}

function checksum(command: Command): Value {
  const isCheck = command.name.endsWith('sum') && optionsOf(command.args, 'a').has('c check')
  return isCheck ? verify(command) : digestOf(command.scene, [])
}

function signature(command: Command): Value {
  const isCheck = command.args.some(({ text }) => /^(?:verify(?:-[\w-]+)?|-V\w*)$/.test(text))
  return isCheck ? verify(command) : unknown()
}

function test({ scene, name, args }: Command): Value {
  if (name !== 'test')
    compare(
      scene,
      args.map((path) => contentOf(scene, path)),
    )
  else if (args.some(({ text }) => /^[!=]?=$/.test(text))) compare(scene, args)
  return unknown()
}

function gpg(command: Command): Value {
  const options = optionsOf(command.args, 'o output r recipient passphrase')
  if (options.has('verify')) return verify(command)
  if (options.has('export-secret-keys')) return readFile(command.scene, known('~/.gnupg'))
  if (!options.has('c e d symmetric encrypt decrypt')) return unknown()
  const source = through(command, options.operands)
  const result =
    options.has('d decrypt') && options.has('passphrase') ? decoded(source, null) : blend([source])
  for (const path of options.all('o output')) writeFile(command.scene, path, result)
  return options.has('o output') ? silence() : result
}

function reverse(command: Command): Value {
  const source = through(command, command.args)
  return isKnown(source) ? backwards(source) : without(source, 'decoded')
}

function translate({ args, input }: Command): Value {
  const isCipher = args.some(({ text }) => /n-za-m/i.test(text))
  return isCipher ? decoded(input ?? unknown(), null) : blend([input])
}

function hexDump(command: Command): Value {
  const options = optionsOf(command.args, 'c l s')
  const source = through(command, options.operands)
  return options.has('r') ? decoded(source, 'hex') : blend([source])
}

function tee({ scene, args, input }: Command): Value {
  for (const path of optionsOf(args).operands) writeFile(scene, path, input ?? unknown())
  return input ?? unknown()
}

function printenv({ args }: Command): Value {
  const { operands } = optionsOf(args)
  return operands.length > 0
    ? blend(operands.map(({ text }) => environmentVariable(text)))
    : from('environment')
}

export const FILTER_COMMANDS: Commands = [
  [/^echo$/, echo],
  [/^printf$/, printf],
  [/^(?:cat|less|more|bat)$/, (command) => through(command, optionsOf(command.args).operands)],
  [
    /^(?:head|tail|sort|uniq|strings|od|hexdump|fold|paste|gzip|gunzip|zcat|bzip2|xz|zstd|iconv|column)$/,
    (command) => blend([through(command, optionsOf(command.args, 'n w').operands)]),
  ],
  [/^(?:[ef]?grep|rg)$/, grep],
  [/^(?:cut|sed|awk)$/, pick],
  [/^[jy]q$/, jq],
  [/^base(?:32|64)$/, base64],
  [/^openssl$/, openssl],
  [/^gpg2?$/, gpg],
  [/^(?:sha(?:256|384|512)?sum|get-filehash|get-authenticodesignature)$/, checksum],
  [/^(?:cosign|minisign|signify|slsa-verifier)$/, signature],
  [/^gpgv$/, verify],
  [/^(?:test|cmp|diff)$/, test],
  [/^rev$/, reverse],
  [/^tr$/, translate],
  [/^xxd$/, hexDump],
  [/^tee$/, tee],
  [/^printenv$/, printenv],
]
