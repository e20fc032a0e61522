import { readFile, writeFile } from '../effects/files'
import {
  backwards,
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
import { entriesOf, keysOf, REVERSED, reversed } from './data'
import { elementsOf, MOST_ITEMS, memberOf } from './members'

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
  const joined = concat(list.items ?? [list], separator.text.slice(0, 20))
  const { text } = joined
  // A string is taken apart into one item, which is still to be turned round.
  if (list.ref === REVERSED && separator.text === '' && isKnown(joined))
    return list.items?.length === 1 ? backwards(joined) : known(text, decoded(list, null).labels)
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
  if (!isKnown(self) && old.text.endsWith('=')) return pieceOf(self)
  // What a pattern replaces is not known, but the result must not pass for the same name.
  if (!isKnown(old) && self.text.includes(HOLE) && isKnown(fresh)) return concat([self, fresh])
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
export function sliceOf(value: Value, isShort: boolean, isTail: boolean): Value {
  const labels = labelsOf(isTail ? pieceOf(value) : value)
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
    /^(?:json|blob|hex|hexdigest|digest|to(?:Lower|Upper)Case|readlines|splitlines|values|recv|readline|fileno|makefile|iter_content|iter_lines|sort|flat|lower|upper|as_string|execute|cursor|fetchall|on|once|then|map|flatMap|forEach|reduce)$/,
    ({ self }) => ({ ...blend([self]), sink: self.sink }),
  ],
  [/^(?:match|group|partition|find|pop|shift|at)$/, ({ self }) => pieceOf(self)],
  [
    /^(?:slice|substring|substr)$/,
    ({ self, args }) =>
      sliceOf(
        self,
        args.some(({ text }) => /^-\d{1,2}$/.test(text)) || /^1?\d$/.test(args[1]?.text ?? ''),
        args.length === 1,
      ),
  ],
  [/^(?:reverse|toReversed)$/, ({ self }) => reversed(self)],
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
  [/^submit$/, ({ args: [task, ...rest], named }) => task?.invoke?.(rest, named) ?? unknown()],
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
