import { execute } from '../effects/execute'
import { copyFile, readFile, removeTree, writeFile } from '../effects/files'
import { print } from '../effects/print'
import { skipTls } from '../effects/safeguards'
import { connect, send } from '../effects/send'
import type { Scene } from '../scene'
import { type Command, type Commands, silence } from '../shell/command'
import {
  blend,
  concat,
  decoded,
  environmentVariable,
  from,
  known,
  labelsOf,
  unknown,
  type Value,
} from '../values'

const SWITCHES =
  /^-(?:useb\w*|force|recurse|r|raw|append|wait|nonewline|nonewwindow|passthru|skip\w+|compress)$/i

function parameter({ args }: Command, names: RegExp): Value | undefined {
  return args.find((_, at) => names.test(args[at - 1]?.text.toLowerCase() ?? ''))
}

function positional({ args }: Command): Value[] {
  const takesValue = (arg: Value | undefined): boolean =>
    /^-[a-z]/i.test(arg?.text ?? '') && !SWITCHES.test(arg?.text ?? '')
  return args.filter((arg, at) => !/^-[a-z]/i.test(arg.text) && !takesValue(args[at - 1]))
}

function pathOf(command: Command): Value {
  return parameter(command, /^-(?:literal|file)?path$/) ?? positional(command)[0] ?? unknown()
}

function request(command: Command): Value {
  const { scene, args, input } = command
  const address = parameter(command, /^-(?:uri|source)$/) ?? positional(command)[0] ?? unknown()
  const upload = parameter(command, /^-infile$/)
  if (args.some(({ text }) => /^-skipcert/i.test(text))) skipTls(scene, address)
  const isUpload = Boolean(upload ?? parameter(command, /^-(?:body|form)$/))
  const reply = send(scene, address, [input, upload && readFile(scene, upload), blend(args)], isUpload)
  const path = parameter(command, /^-(?:o|outfile|destination)$/)
  if (path) writeFile(scene, path, reply)
  return path ? silence() : reply
}

function write(command: Command): Value {
  const content = parameter(command, /^-value$/) ?? command.input ?? positional(command)[1] ?? unknown()
  writeFile(command.scene, pathOf(command), content)
  return silence()
}

function remove(command: Command): Value {
  if (command.args.some(({ text }) => /^-r/i.test(text))) removeTree(command.scene, pathOf(command))
  return silence()
}

function copy(command: Command): Value {
  const target = parameter(command, /^-destination(?:path)?$/) ?? positional(command)[1] ?? unknown()
  copyFile(command.scene, pathOf(command), target)
  return silence()
}

function start(command: Command): Value {
  const list = parameter(command, /^-arg(?:s|umentlist)$/) ?? positional(command)[1] ?? silence()
  const words = (list.items ?? [list]).flatMap(({ text, labels }) =>
    text.split(' ', 200).map((one) => known(one, labels)),
  )
  return command.run([pathOf(command), ...words], null)
}

function create(command: Command): Value {
  const [type, first] = positional(command)
  if (!/tcpclient$/i.test(type?.text ?? '')) return blend(command.args)
  const address = first ?? parameter(command, /^-argumentlist$/) ?? unknown()
  return connect(command.scene, address.items?.[0] ?? address)
}

function show({ scene, args, input }: Command): Value {
  print(scene, input ?? concat(args, ' '))
  return silence()
}

export const CMDLETS: Commands = [
  [/^(?:invoke-(?:webrequest|restmethod)|iwr|irm|start-bitstransfer)$/, request],
  [
    /^(?:invoke-expression|iex)$/,
    ({ scene, args, input }) => execute(scene, args.at(-1) ?? input ?? unknown(), 'powershell'),
  ],
  [/^(?:get-content|gc|type)$/, (command) => readFile(command.scene, pathOf(command))],
  [/^(?:(?:set|add)-content|out-file)$/, write],
  [/^(?:remove-item|ri|rm|del|rd)$/, remove],
  [/^(?:copy-item|compress-archive)$/, copy],
  [/^(?:start-process|saps|start|invoke-item)$/, start],
  [/^new-object$/, create],
  [
    /^(?:get-childitem|gci|dir|ls)$/,
    (command) => (/^env:[\\*]*$/i.test(pathOf(command).text) ? from('environment') : unknown()),
  ],
  [/^select(?:-object)?$/, ({ input }) => unknown(labelsOf(input).filter(({ kind }) => kind === 'digest'))],
  [/^join-path$/, (command) => concat(positional(command), '/')],
  [/^write-host$/, show],
  [/^write-output$/, ({ args, input }) => input ?? concat(args, ' ')],
  [
    /^(?:out-string|convert(?:to|from)-json|format-(?:list|table)|sort-object)$/,
    ({ args, input }) => blend([input, ...args]),
  ],
]

/** A method of .NET, by its name in lower case. */
export function callMethod(scene: Scene, self: Value, name: string, args: Value[]): Value {
  const [first = unknown(), second = unknown()] = args
  if (/^(?:download(?:string|data)|getstringasync|openread)$/.test(name)) return send(scene, first, [])
  if (/^upload(?:string|data|values)$/.test(name)) return send(scene, first, args, true)
  if (name === 'uploadfile') return send(scene, first, [readFile(scene, args.at(-1) ?? first)], true)
  if (name === 'frombase64string') return decoded(first, 'base64')
  if (/^readall(?:text|bytes|lines)$/.test(name)) return readFile(scene, first)
  if (name === 'getenvironmentvariables') return from('environment')
  if (name === 'getenvironmentvariable') return environmentVariable(first.text)
  if (name === 'new' && /tcpclient/i.test(self.text)) return connect(scene, first)
  if (name === 'invokescript' || (name === 'create' && /scriptblock/i.test(self.text)))
    return execute(scene, first, 'powershell')
  if (name === 'downloadfile') writeFile(scene, second, send(scene, first, []))
  if (/^(?:write|append)all(?:text|bytes)$/.test(name)) writeFile(scene, first, second)
  // A stream reads into its first argument.
  if (name === 'read') first.labels = blend([first, self]).labels
  if (/^(?:getstring|getbytes|tobase64string|escapedatastring|new)$/.test(name))
    return known(first.text, blend(args).labels)
  return /^(?:trim\w*|to(?:string|lower\w*|upper\w*)|getstream|read\w*|replace)$/.test(name)
    ? { ...self }
    : unknown()
}
