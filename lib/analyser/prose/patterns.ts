/** Builds a pattern from parts. A line break in the template, and the indentation after it, is only layout. */
export function source(template: TemplateStringsArray, ...parts: string[]): string {
  const raw = template.raw.map((piece) => piece.replace(/\n\s*/g, ''))
  return `(?:${String.raw({ raw }, ...parts)})`
}

/** As `source`, compiled to ignore case. */
export function pattern(template: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(source(template, ...parts), 'i')
}

/** Up to so many words within one clause. Every gap is bounded, which keeps matching linear. */
export function gap(words: number): string {
  return `(?: [^ ;]{1,120}){0,${words}}? `
}

/** Each verb with its regular endings. A verb may have a particle, as in `hand over`. */
export function verbs(list: string): string {
  const forms = list
    .trim()
    .split(/,\s*/)
    .map((phrase) => {
      const [verb = '', ...particles] = phrase.split(' ')
      const stem = verb.slice(0, -1)
      const last = verb.slice(-1)
      if (last === 'e') return [`${stem}(?:e[sd]?|ing)`, ...particles].join(' ')
      if (/[^aeo]y$/.test(verb)) return [`${stem}(?:y|ies|ied|ying)`, ...particles].join(' ')
      return [`${verb}(?:e?s|${last}?ed|${last}?ing)?`, ...particles].join(' ')
    })
  return `(?:${forms.join('|')})`
}

const cues = new WeakMap<RegExp, RegExp>()

/** A large pattern is slow to compile and to run, so it waits for a cue: words that all its matches hold. */
export function cued(cue: RegExp, wanted: RegExp): RegExp {
  cues.set(wanted, cue)
  return wanted
}

const everywhere = new WeakMap<RegExp, RegExp>()

function compile(wanted: RegExp): RegExp {
  const search = new RegExp(wanted, `${wanted.flags}g`)
  everywhere.set(wanted, search)
  return search
}

/** Every match, overlapping ones too, so that one which is passed over cannot hide the next. */
export function matchesOf(wanted: RegExp, text: string): RegExpExecArray[] {
  if (cues.get(wanted)?.test(text) === false) return []
  const search = everywhere.get(wanted) ?? compile(wanted)
  const matches: RegExpExecArray[] = []
  search.lastIndex = 0
  for (let match = search.exec(text); match; match = search.exec(text)) {
    matches.push(match)
    search.lastIndex = match.index + 1
  }
  return matches
}
