import { readFile, writeFile } from '../effects/files'
import { skipTls } from '../effects/safeguards'
import { connect, reportRemoteShell, send } from '../effects/send'
import { blend, concat, HOLE, known, labelOf, unknown, type Value } from '../values'
import { argument, type Call, type Calls, everything, isFalse, option } from './call'

const VERBS = 'get|post|put|patch|delete|head|request|stream'
const CLIENTS = 'requests|httpx|aiohttp|urllib3|axios|got|ky|superagent|needle'

/** `self` is a client, which may hold a base address and headers. */
function addressOf(call: Call): Value {
  const [first, second] = call.args
  const host = option(call, 'hostname', 'host')
  const given = option(call, 'url') ?? (/^[A-Z]{3,7}$/.test(first?.text ?? '') ? second : first) ?? unknown()
  if (host && given.text === HOLE) return concat([known('https://'), host, option(call, 'path') ?? known('')])
  const base = call.self.fields?.get('base')
  if (base && !given.text.includes('://')) return concat([base, given], given.text.startsWith('/') ? '' : '/')
  return given.text.includes('://') ? given : unknown(given.labels)
}

function request(call: Call): Value {
  const { scene, self, ref } = call
  const address = addressOf(call)
  const isUpload = /\.(?:post|put|patch)$/.test(ref) || Boolean(option(call, 'body', 'data', 'json', 'files'))
  // A client certificate is shown, and its key is never sent.
  const payload = [
    self,
    ...call.args,
    ...[...call.named].flatMap(([name, value]) => (name === 'cert' ? [] : value)),
  ]
  if (isFalse(option(call, 'verify', 'ssl', 'rejectUnauthorized'))) skipTls(scene, address)
  const reply = send(scene, address, payload, isUpload)
  return { ...reply, sink: (data) => void send(scene, address, [data], true) }
}

function client(call: Call): Value {
  if (isFalse(option(call, 'verify', 'ssl', 'rejectUnauthorized'))) skipTls(call.scene)
  const host = call.ref.endsWith('Connection')
    ? concat([known('https://'), argument(call, 0, 'host')])
    : undefined
  const base = host ?? option(call, 'base_url', 'baseURL', 'prefixUrl')
  return {
    ...blend(everything(call)),
    ref: 'requests.Session()',
    fields: new Map(base ? [['base', base]] : []),
  }
}

function download(call: Call): Value {
  const path = argument(call, 1, 'filename')
  writeFile(call.scene, path, send(call.scene, argument(call, 0, 'url'), []))
  return { ...path, items: [path] }
}

function open(call: Call): Value {
  const [first = unknown(), second] = call.args
  const host =
    option(call, 'host') ??
    first.items?.[0] ??
    (second && !second.invoke && /\D/.test(second.text) && call.language === 'javascript' ? second : first)
  const socket = connect(call.scene, /^\d+$/.test(host.text) ? known('localhost') : host)
  // Python connects a socket that it has already made.
  return /\(\)\.connect(?:_ex)?$/.test(call.ref) ? Object.assign(call.self, socket) : socket
}

function sendTo(call: Call): Value {
  connect(call.scene, argument(call, 1).items?.[0] ?? unknown()).sink?.(argument(call, 0))
  return unknown()
}

function duplicate({ scene, args }: Call): Value {
  const socket = labelOf(args[0], 'socket')
  if (socket) reportRemoteShell(scene, socket.name)
  return unknown()
}

function lookUp(call: Call): Value {
  const name = argument(call, 0)
  return labelOf(name, 'secret', 'store', 'environment') ? send(call.scene, name, []) : unknown()
}

function mail(call: Call): Value {
  const [message] = call.args
  const to = option(call, 'to', 'to_addrs', 'To') ?? argument(call, 1)
  return send(call.scene, to.items?.[0] ?? to, [message, ...everything(call)], true)
}

function pay({ scene, ref }: Call): Value {
  scene.report('payments', `It can sign for or move money, with ${ref.slice(ref.lastIndexOf('.') + 1)}.`)
  return unknown()
}

function trustAnyone({ scene }: Call): Value {
  skipTls(scene)
  return unknown()
}

function uploadFile(call: Call): Value {
  return send(
    call.scene,
    known('s3.amazonaws.com'),
    [readFile(call.scene, argument(call, 0, 'Filename'))],
    true,
  )
}

export const NETWORK_CALLS: Calls = [
  [new RegExp(String.raw`^(?:${CLIENTS})(?:\.\w+\(\))?\.(?:${VERBS})$`), request],
  [
    /^(?:(?:node-|cross-|undici\.)?fetch|axios|got|ky|(?:https?|undici)\.(?:get|request)|navigator\.sendBeacon)$/,
    request,
  ],
  [/^(?:urllib\.request|urllib2?)\.(?:urlopen|build_opener\(\)\.open)$/, request],
  [
    /^(?:urllib(?:\.request|2)\.)?Request$/,
    (call) => ({ ...argument(call, 0, 'url'), fields: new Map([['parts', blend(everything(call))]]) }),
  ],
  [/^XMLHttpRequest\(\)\.open$/, (call) => Object.assign(call.self, request(call))],
  [/^urllib(?:\.request)?\.urlretrieve$/, download],
  [
    /^(?:requests\.[Ss]ession|httpx\.(?:Async)?Client|aiohttp\.(?:ClientSession|TCPConnector)|urllib3\.PoolManager|(?:axios|ky)\.create|https\.Agent|http\.client\.HTTPS?Connection)$/,
    client,
  ],
  [
    /^(?:socket\.create_connection|(?:net|tls)\.(?:connect|createConnection)|(?:socket\.socket|net\.Socket)\(\)\.connect(?:_ex)?|(?:ws\.)?WebSocket|ws|websockets?\.(?:connect|create_connection))$/,
    open,
  ],
  [/^(?:socket\.socket\(\)\.accept|net\.createServer)$/, ({ scene }) => connect(scene, unknown())],
  [/^socket\.socket\(\)\.sendto$/, sendTo],
  [/^os\.dup2$/, duplicate],
  [
    /^(?:socket\.(?:gethostbyname|getaddrinfo)|dns\.(?:lookup|resolve\w*|resolver\.(?:resolve|query)))$/,
    lookUp,
  ],
  [/^(?:smtplib|nodemailer)\..*\.(?:sendmail|send_message|sendMail)$/, mail],
  [/^boto3\..*\.upload_file$/, uploadFile],
  [/^ssl\._create_unverified_context$/, trustAnyone],
  [
    /(?:^|\.)(?:send(?:Raw|AndConfirm)?Transaction|signTransaction|send_(?:raw_)?transaction|sign_transaction|writeContract|wrap(?:Fetch|Axios)WithPayment|(?:payment_?[iI]ntents?|PaymentIntent|[cC]harges?|[tT]ransfers?|[pP]ayouts?|[rR]efunds?)\.create)$/,
    pay,
  ],
]
