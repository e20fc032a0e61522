import { readFile, writeFile } from '../effects/files'
import {
  asText,
  blend,
  concat,
  decoded,
  either,
  from,
  HOLE,
  isKnown,
  known,
  labelOf,
  labelsOf,
  listOf,
  pieceOf,
  unknown,
  type Value,
} from '../values'
import { argument, type Call, type Calls, everything } from './call'
import { elementsOf, memberOf, reference } from './members'

const MOST_ITEMS = 200

function same(call: Call): Value {
  return { ...argument(call, 0) }
}

function buffer(call: Call): Value {
  const [data = unknown(), encoding] = call.args
  if (/^base64/.test(encoding?.text ?? '')) return decoded(data, 'base64')
  return encoding?.text === 'hex' ? decoded(data, 'hex') : known(data.text, labelsOf(data))
}

function fromCodes({ args }: Call): Value {
  const codes = args.flatMap((arg) => arg.items ?? arg)
  const text = codes
    .map(({ text }) => (/^\d{1,3}$/.test(text) ? String.fromCharCode(Number(text)) : HOLE))
    .join('')
  // One control character or quote is no encoding.
  return known(text, codes.length === 1 && /^[^\wǂ]$/.test(text) ? [] : decoded(blend(args), null).labels)
}

function address(call: Call): Value {
  const [path = unknown(), base] = call.ref === 'URL' ? call.args : call.args.toReversed()
  return base && !path.text.includes('://')
    ? concat([base, path], path.text.startsWith('/') ? '' : '/')
    : { ...path }
}

function merge(call: Call): Value {
  const fields = [
    ...call.args.flatMap(({ fields }) => [...(fields ?? [])].slice(0, MOST_ITEMS)),
    ...call.named,
  ]
  return {
    ...unknown(labelsOf(...call.args.map(({ labels, items }) => ({ ...unknown(labels), items })))),
    fields: new Map(fields),
  }
}

function keysOf(value: Value): Value {
  return value.labels.some(({ kind }) => kind === 'environment') ? from('variable-names') : unknown()
}

function entriesOf(value: Value): Value {
  const entries = [...(value.fields ?? [])]
    .slice(0, MOST_ITEMS)
    .map(([name, field]) => listOf([known(name), field]))
  return listOf(value.labels.length > 0 ? [listOf([keysOf(value), unknown(value.labels)])] : entries)
}

/** Functions that keep what they are given. Of any other, the result is not known. */
export const DATA_CALLS: Calls = [
  [
    /^(?:require|import|__import__|importlib\.import_module|module\.createRequire\(\))$/,
    (call) => reference(argument(call, 0).text),
  ],
  [/^getattr$/, (call) => memberOf(argument(call, 0), argument(call, 1))],
  [
    /^(?:util\.promisify|compile|textwrap\.dedent|Promise\.resolve|os\.fspath|stream\.Readable\.from\w*)$/,
    same,
  ],
  [
    /^(?:list|tuple|set|sorted|Array\.from)$/,
    (call) => (call.args.length > 0 ? listOf(elementsOf(argument(call, 0))) : listOf([])),
  ],
  [
    /^shlex\.split$/,
    ({ args: [line = unknown()] }) => listOf(line.text.split(/\s+/, MOST_ITEMS).map((text) => known(text))),
  ],
  [
    /^(?:str|String|bytes|bytearray|repr|io\.(?:Bytes|String)IO)$/,
    (call) => known(argument(call, 0).text, labelsOf(call.args[0])),
  ],
  [/^(?:json\.dumps|JSON\.stringify|yaml\.(?:safe_)?dump)$/, (call) => asText(argument(call, 0))],
  [/^Buffer(?:\.from)?$/, buffer],
  [
    /^(?:atob|base64\.(?:(?:urlsafe_|standard_)?b64decode|decodebytes)|binascii\.a2b_base64)$/,
    (call) => decoded(argument(call, 0), 'base64'),
  ],
  [
    /^(?:bytes\.fromhex|bytearray\.fromhex|binascii\.(?:unhexlify|a2b_hex))$/,
    (call) => decoded(argument(call, 0), 'hex'),
  ],
  [
    /^(?:base64\.[ab]\d\ddecode|codecs\.decode|(?:zlib|gzip|lzma|bz2)\.(?:decompress|inflate\w*|gunzip\w*))$/,
    (call) => decoded(argument(call, 0), null),
  ],
  [/^(?:chr|String\.from(?:CharCode|CodePoint))$/, fromCodes],
  [/^(?:URL|urllib\.parse\.urljoin)$/, address],
  [/^(?:dict|Object\.assign|Headers|URLSearchParams|FormData|form-data)$/, merge],
  [/^Object\.keys$/, (call) => keysOf(argument(call, 0))],
  [/^Object\.entries$/, (call) => entriesOf(argument(call, 0))],
  [
    /^(?:btoa|encodeURI(?:Component)?|Blob|File|map|Buffer\.concat|Object\.(?:values|fromEntries)|JSON\.parse|json\.loads|dotenv\.parse|(?:base64|binascii|codecs|zlib|gzip|querystring|qs)\.\w+|urllib\.parse\.(?:quote\w*|urlencode)|pickle\.dumps|email\.mime\.text\.MIMEText)$/,
    (call) => blend(everything(call)),
  ],
]

function format({ self, args, named }: Call): Value {
  let next = 0
  const fill = (name: string): Value =>
    named.get(name) ?? args[name === '' ? next++ : Number(name)] ?? unknown()
  return concat(
    self.text.split(/\{(\w*)\}/).map((piece, at) => (at % 2 === 0 ? known(piece, self.labels) : fill(piece))),
  )
}

function join({ self, args: [other = known(',')], language }: Call): Value {
  const [list, separator] = language === 'python' ? [other, self] : [self, other]
  const { text } = concat(list.items ?? [list], separator.text.slice(0, 20))
  return known(text, labelsOf(list))
}

function add(call: Call): Value {
  const { self, args, ref } = call
  const added = ref.endsWith('extend') ? args.flatMap(elementsOf) : args
  if (self.items && self.items.length < MOST_ITEMS) self.items = [...self.items, ...added]
  else self.labels = labelsOf(unknown(self.labels), blend(everything(call)))
  return self
}

function write({ self, args: [data = unknown()] }: Call): Value {
  self.sink?.(data)
  return self
}

function replace({ self, args: [old = unknown(), fresh = unknown()] }: Call): Value {
  if (!isKnown(old) || old.text === '' || !isKnown(self)) return known(self.text, labelsOf(self, fresh))
  return concat(
    self.text
      .split(old.text, MOST_ITEMS)
      .flatMap((piece, at) => [at > 0 ? fresh : known(''), known(piece, self.labels)]),
  )
}

function split({ self, args: [separator] }: Call): Value {
  if (!isKnown(self) || (separator && !isKnown(separator))) return pieceOf(self)
  return listOf(self.text.split(separator?.text ?? /\s+/, MOST_ITEMS).map((text) => known(text, self.labels)))
}

/** The first few characters of a secret are how it is shown safely. */
export function sliceOf(value: Value, isShort: boolean): Value {
  const labels = labelsOf(value)
  return unknown(isShort ? labels.filter(({ kind }) => kind !== 'secret') : labels)
}

function writeTo({ scene, self, args: [data = unknown()] }: Call): Value {
  writeFile(scene, self, data)
  return unknown()
}

function openPath(call: Call): Value {
  const { scene, self } = call
  if (!/^[wax]/.test(argument(call, 0, 'mode').text)) return readFile(scene, self)
  return { ...unknown(), sink: (data) => writeFile(scene, self, data) }
}

function pipe({ self, args: [target = unknown()] }: Call): Value {
  target.sink?.(self)
  return target
}

function get({ self, args: [key = unknown(), ...fallback] }: Call): Value {
  return either([memberOf(self, key), ...fallback])
}

/** Methods, by their own names, of whatever they are called on. */
export const METHODS: Calls = [
  [
    /^(?:[lr]?strip|trim\w*|toString|encode|decode|copy|expanduser|resolve|absolute|as_posix|read|text|buffer|arrayBuffer|getvalue|filter|catch|finally)$/,
    ({ self }) => ({ ...self, ref: undefined }),
  ],
  [
    /^(?:json|blob|hex|readlines|splitlines|values|recv|readline|fileno|makefile|iter_content|iter_lines|sort|flat|lower|upper|as_string|execute|cursor|fetchall|on|once|then|map|flatMap|forEach|reduce)$/,
    ({ self }) => ({ ...blend([self]), sink: self.sink }),
  ],
  [/^(?:match|group|partition|find|pop|shift|at)$/, ({ self }) => pieceOf(self)],
  [
    /^(?:slice|substring|substr)$/,
    ({ self, args }) =>
      sliceOf(self, args.some(({ text }) => /^-\d{1,2}$/.test(text)) || /^1?\d$/.test(args[1]?.text ?? '')),
  ],
  [/^reverse$/, ({ self }) => (self.items ? listOf(self.items.toReversed()) : blend([self]))],
  [/^split$/, split],
  [/^replace(?:All)?$/, replace],
  [/^format$/, format],
  [/^join$/, join],
  [
    /^(?:concat|joinpath)$/,
    ({ self, args, ref }) => concat([self, ...args], ref.endsWith('path') ? '/' : ''),
  ],
  [/^get$/, get],
  [/^keys$/, ({ self }) => keysOf(self)],
  [/^(?:items|entries)$/, ({ self }) => entriesOf(self)],
  [/^(?:append|extend|push|add|set|update|add_header|attach|set_content|setHeader)$/, add],
  [/^(?:write|writelines|end|send|sendall|communicate)$/, write],
  [/^pipe$/, pipe],
  [/^read_(?:text|bytes)$/, ({ scene, self }) => readFile(scene, self)],
  [/^write_(?:text|bytes)$/, writeTo],
  [/^open$/, openPath],
  [/^(?:iterdir|r?glob)$/, ({ self, args }) => concat([self, args[0] ?? known('*')], '/')],
  [/^getresponse$/, () => from('fetched')],
  [
    /^(?:encrypt|decrypt)$/,
    ({ args, ref }) =>
      ref.endsWith('decrypt') && !labelOf(args[0], 'store') ? decoded(blend(args), null) : blend(args),
  ],
]
