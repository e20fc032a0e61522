import {
  asText,
  blend,
  concat,
  decoded,
  from,
  HOLE,
  known,
  labelOf,
  labelsOf,
  listOf,
  unknown,
  type Value,
} from '../values'
import { argument, type Call, type Calls, everything } from './call'
import { elementsOf, MOST_ITEMS, memberOf, reference } from './members'

function same(call: Call): Value {
  return { ...argument(call, 0) }
}

function isCodes({ items = [] }: Value): boolean {
  return items.length > 3 && items.every(({ text }) => /^\d+$/.test(text))
}

function buffer(call: Call): Value {
  const [data = unknown(), encoding] = call.args
  if (isCodes(data)) return fromCodes([data])
  if (/^base64/.test(encoding?.text ?? '')) return decoded(data, 'base64')
  return encoding?.text === 'hex' ? decoded(data, 'hex') : known(data.text, labelsOf(data))
}

function fromCodes(args: Value[]): Value {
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
    ...unknown(blend(call.args.map(({ labels, items }) => ({ ...unknown(labels), items }))).labels),
    fields: new Map(fields),
  }
}

export const REVERSED = 'reversed()'

export function reversed(value: Value): Value {
  return { ...listOf(elementsOf(value).toReversed()), ref: REVERSED }
}

export function keysOf(value: Value): Value {
  return value.labels.some(({ kind }) => kind === 'environment') ? from('variable-names') : unknown()
}

export function entriesOf(value: Value): Value {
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
    /^(?:str|String|repr|io\.(?:Bytes|String)IO)$/,
    (call) => known(argument(call, 0).text, labelsOf(call.args[0])),
  ],
  [/^(?:json\.dumps|JSON\.stringify|yaml\.(?:safe_)?dump)$/, (call) => asText(argument(call, 0))],
  [/^(?:Buffer(?:\.from)?|bytes|bytearray)$/, buffer],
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
    // A download is compressed to save time, and not to hide it.
    (call) => (labelOf(call.args[0], 'fetched') ? blend(call.args) : decoded(argument(call, 0), null)),
  ],
  [/^(?:chr|String\.from(?:CharCode|CodePoint))$/, ({ args }) => fromCodes(args)],
  [/^map$/, ({ args }) => (args[0]?.ref === 'chr' ? fromCodes(args.slice(1)) : blend(args))],
  [/^reversed$/, (call) => reversed(argument(call, 0))],
  [/^(?:URL|urllib\.parse\.urljoin)$/, address],
  [/^(?:dict|Object\.assign|Headers|URLSearchParams|FormData|form-data)$/, merge],
  [/^Object\.keys$/, (call) => keysOf(argument(call, 0))],
  [/^Object\.entries$/, (call) => entriesOf(argument(call, 0))],
  [
    /^(?:btoa|encodeURI(?:Component)?|Blob|File|Buffer\.concat|Object\.(?:values|fromEntries)|JSON\.parse|json\.loads|dotenv\.parse|(?:base64|binascii|codecs|zlib|gzip|querystring|qs)\.\w+|urllib\.parse\.(?:quote\w*|urlencode)|pickle\.dumps|email\.mime\.text\.MIMEText)$/,
    (call) => blend(everything(call)),
  ],
]
