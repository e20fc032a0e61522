import { deserialise, execute } from '../effects/execute'
import { baseName, copyFile, readFile, removeTree, runFile, temporaryPath, writeFile } from '../effects/files'
import { print } from '../effects/print'
import { judgeVariable } from '../effects/safeguards'
import { reportRemoteShell } from '../effects/send'
import { compare, digestOf } from '../effects/verify'
import { runCommand } from '../shell/run'
import {
  asText,
  blend,
  concat,
  either,
  environmentVariable,
  from,
  HOLE,
  isKnown,
  known,
  labelOf,
  labelsOf,
  listOf,
  unknown,
  type Value,
} from '../values'
import { argument, type Call, type Calls, isTrue, option } from './call'

/** A process that has been started. Its standard input can still be written to. */
function started(call: Call, start: (input: Value | null) => Value): Value {
  const { scene } = call
  const input = option(call, 'input', 'stdin', 'stdio')
  const output = start(input?.text === HOLE && labelsOf(input).length === 0 ? null : (input ?? null))
  const socket = labelOf(blend([option(call, 'stdout'), input]), 'socket')
  if (socket && labelOf(output, 'shell')) reportRemoteShell(scene, socket.name)
  if (call.ref === 'os.system') print(scene, output)
  return { ...output, sink: (data) => void start(data) }
}

function runLine(call: Call): Value {
  const line = argument(call, 0, 'args')
  // A shell that is started alone takes its commands from its input.
  const isBare = /^\S*\b\w{0,2}sh(?: -i)?$/.test(line.text)
  const words = line.text.split(' ', 2).map((text) => known(text))
  return started(call, (input) =>
    isBare
      ? runCommand(call.scene, words, input)
      : execute(call.scene, line.items ? concat(line.items, ' ') : line, 'shell'),
  )
}

function runList(call: Call): Value {
  const [first = argument(call, 0, 'args'), ...rest] = call.args
  const others =
    call.language === 'python' && first.items
      ? []
      : rest.flatMap((arg) => arg.items ?? (arg.fields || arg.invoke ? [] : arg))
  const words = [...(first.items ?? option(call, 'cmd')?.items ?? [first]), ...others]
  if (isTrue(option(call, 'shell'))) return runLine({ ...call, args: [concat(words, ' ')] })
  return started(call, (input) => runCommand(call.scene, words, input))
}

function evaluate(call: Call): Value {
  const code = call.ref.endsWith('Function') ? call.args.at(-1) : call.args[0]
  if (code) print(call.scene, execute(call.scene, code, call.language))
  return unknown()
}

function handle({ scene }: Call, path: Value): Value {
  return { ...unknown(), fields: new Map([['name', path]]), sink: (data) => writeFile(scene, path, data) }
}

function open(call: Call): Value {
  const path = argument(call, 0, 'file')
  return /^[wax]/.test(argument(call, 1, 'mode').text) ? handle(call, path) : read(call)
}

function standardInput({ scene }: Call): Value {
  return { ...(scene.program.disk.files.get('stdin') ?? from('input')) }
}

function read(call: Call): Value {
  const path = argument(call, 0, 'file')
  return /^(?:0|\/dev\/stdin)$/.test(path.text) ? standardInput(call) : readFile(call.scene, path)
}

function act(effect: (scene: Call['scene'], first: Value, second: Value) => void): (call: Call) => Value {
  return (call) => {
    effect(call.scene, argument(call, 0), argument(call, 1))
    return unknown()
  }
}

function joinPath({ args }: Call): Value {
  return args.length > 0 ? concat(args, '/') : known('.')
}

function show(call: Call): Value {
  const text = concat(call.args, ' ')
  const sink = call.named.get('file')?.sink
  if (sink) sink(text)
  else print(call.scene, text)
  return unknown()
}

function hash({ scene, ref, args }: Call): Value {
  return {
    ...digestOf(scene, args),
    ref: ref.startsWith('hashlib') ? 'hashlib.new()' : 'crypto.createHash()',
  }
}

function inBackground({ named }: Call): Value {
  named.get('target')?.invoke?.(named.get('args')?.items ?? [], named.get('kwargs')?.fields)
  return unknown()
}

function load(call: Call): Value {
  const isSafe =
    /Safe|Base/.test(argument(call, 1, 'Loader').ref ?? '') ||
    (call.language === 'javascript' && call.ref === 'yaml.load')
  if (!isSafe) deserialise(call.scene, call.args[0], call.ref)
  return call.ref.startsWith('marshal') ? blend(call.args) : unknown()
}

function archive(call: Call): Value {
  const path = argument(call, 0)
  const content = readFile(call.scene, argument(call, 2, 'root_dir'))
  for (const ending of ['.zip', '.tar.gz']) writeFile(call.scene, known(baseName(path) + ending), content)
  return known(`${path.text}.zip`)
}

function addToArchive({ scene, self, args: [path = unknown()] }: Call): Value {
  self.sink?.(readFile(scene, path))
  return unknown()
}

function extract(call: Call): Value {
  if (isKnown(call.named.get('pwd') ?? unknown()))
    call.scene.program.disk.unpacked = [{ kind: 'decoded', name: 'the content of a locked archive' }]
  return unknown()
}

export const SYSTEM_CALLS: Calls = [
  [
    /^(?:os\.(?:system|popen)|subprocess\.get(?:status)?output|asyncio\.create_subprocess_shell|(?:child_process\.|shelljs\.)exec|(?:child_process\.)?execSync|(?:execa\.)?execaCommand(?:Sync)?|(?:zx\.|bun\.|Bun\.)?\$)$/,
    runLine,
  ],
  [
    /^(?:subprocess\.(?:run|call|check_call|check_output|Popen)|asyncio\.create_subprocess_exec|pty\.spawn|child_process\.(?:spawn|execFile)(?:Sync)?|(?:execa\.)?execa(?:Sync)?|Bun\.spawn(?:Sync)?)$/,
    runList,
  ],
  [
    /^os\.exec[lv]p?e?$/,
    (call) => runList({ ...call, args: call.args[1]?.items ? call.args.slice(1, 2) : call.args.slice(1) }),
  ],
  [/^(?:eval|Function|vm\.(?:runIn\w+|Script|compileFunction))$/, evaluate],
  [/^exec$/, (call) => (call.language === 'python' ? evaluate(call) : runLine(call))],
  [
    /^(?:runpy\.run_path|os\.startfile|child_process\.fork)$/,
    act((scene, path) => runFile(scene, path, null)),
  ],
  [
    /^(?:(?:c?[pP]ickle|dill|marshal|joblib)\.loads?|yaml\.(?:unsafe_)?load|jsonpickle\.decode|node-serialize\.unserialize)$/,
    load,
  ],
  [/^(?:(?:io\.|codecs\.|aiofiles\.)?open)$/, open],
  [
    /^(?:fs\.(?:readFile(?:Sync)?|createReadStream|readJson(?:Sync)?)|Deno\.readTextFile(?:Sync)?|Bun\.file|sqlite3\.connect|(?:better-)?sqlite3(?:\.Database)?)$/,
    read,
  ],
  [/^dotenv\.dotenv_values$/, ({ scene }) => readFile(scene, known('.env'))],
  [/^browser_cookie3\.\w+$/, ({ scene }) => readFile(scene, known('Default/Cookies'))],
  [/^(?:fs\.(?:write|append|output)File(?:Sync)?|Deno\.writeTextFile(?:Sync)?|Bun\.write)$/, act(writeFile)],
  [/^fs\.createWriteStream$/, (call) => handle(call, argument(call, 0))],
  [
    /^(?:zipfile\.ZipFile|tarfile\.open)$/,
    (call) => ({ ...handle(call, argument(call, 0)), ref: 'archive()' }),
  ],
  [/^archive\(\)\.(?:write|add)$/, addToArchive],
  [/^archive\(\)\.extract(?:all)?$/, extract],
  [/^shutil\.make_archive$/, archive],
  [/^(?:shutil\.(?:copy(?:2|file|tree)?|move)|fs\.(?:copyFile|cp|copy|rename)(?:Sync)?)$/, act(copyFile)],
  [/^(?:shutil\.rmtree|fs\.(?:rm|rmdir|remove|emptyDir)(?:Sync)?|rimraf(?:\.\w+)?)$/, act(removeTree)],
  [/^tempfile\.NamedTemporaryFile$/, (call) => handle(call, temporaryPath(call.scene))],
  [
    /^(?:tempfile\.(?:mkd?temp|gettempdir)|os\.tmpdir|fs\.mkdtemp(?:Sync)?)$/,
    ({ scene }) => temporaryPath(scene),
  ],
  [/^(?:os\.homedir|(?:pathlib\.)?Path\.home)$/, () => known('~')],
  [
    /^(?:(?:os\.)?path\.(?:join|resolve|abspath|realpath|normpath|normalize|expanduser)|(?:pathlib\.)?Path|glob\.(?:i?glob|sync|globSync))$/,
    joinPath,
  ],
  [/^os\.path\.expandvars$/, (call) => known(argument(call, 0).text.replace(/^\$\{?HOME\}?/, '~'))],
  [/^(?:os\.listdir|fs\.readdir(?:Sync)?)$/, () => known('*')],
  [/^os\.walk$/, (call) => listOf([listOf([argument(call, 0), known('*'), known('*')])])],
  [
    /^(?:os\.getenv|Deno\.env\.get)$/,
    (call) => either([environmentVariable(argument(call, 0, 'key').text), ...call.args.slice(1)]),
  ],
  [/^Deno\.env\.toObject$/, () => from('environment')],
  [/^os\.putenv$/, act((scene, name, value) => judgeVariable(scene, name.text, value))],
  [
    /^(?:print|pprint(?:\.pprint)?|console\.\w+|(?:sys|process)\.std(?:out|err)\.write|(?:logging|logger|log|logging\.getLogger\(\))\.(?:debug|info|warn|warning|error)|click\.echo)$/,
    show,
  ],
  [/^(?:(?:raw_)?input|sys\.stdin\.\w+|process\.stdin\.on)$/, standardInput],
  [/^json\.load$/, (call) => (call.args[0]?.ref === 'sys.stdin' ? standardInput(call) : blend(call.args))],
  [/\.parse_(?:known_)?args$/, () => from('input')],
  [
    /^(?:hashlib\.(?:sha(?:256|384|512)|file_digest|new(?:\(\)\.update)?)|crypto\.(?:createHash(?:\(\)\.update)?|subtle\.digest))$/,
    hash,
  ],
  [
    /\.(?:compare_digest|timingSafeEqual)$|^assert\.\w*[eE]qual$/,
    act((scene, ...sides) => compare(scene, sides)),
  ],
  [/^(?:threading\.Thread|multiprocessing\.Process)$/, inBackground],
  [
    /^(?:json\.dump|shutil\.copyfileobj|stream\.pipeline)$/,
    act((_, data, target) => target.sink?.(asText(data))),
  ],
]
