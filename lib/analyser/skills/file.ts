import { type Language, languageOfFence, languageOfFile } from '../code/read'
import { withinImage } from '../image'
import { readInvisible } from '../prose/invisible'
import { readMarkdown, readProse } from '../prose/read'
import type { Passage, Reading } from '../reading'
import { readCommandsIn, readStrings, valuesOf } from './data'
import { parseFrontmatter, readFrontmatter } from './frontmatter'
import { isAgentConfig, nameOf } from './layout'
import { readHtml, readXml } from './markup'
import { LOCK_FILES, readPackage, readRequirements } from './packages'
import { readProgram } from './program'
import { readSettings } from './settings'

/** Pasted from a terminal, it joins the word after it. */
const COLOUR_CODE = new RegExp(`${String.fromCharCode(0x1b)}\\[[\\d;]{0,20}m`, 'g')

interface Surroundings {
  has(path: string): boolean
  /** The language that something runs this file in, whatever it is called. */
  runAs: Language | 'unsupported' | null
}

function readDocument(reading: Reading, passage: Passage): void {
  const frontmatter = parseFrontmatter(passage)
  if (frontmatter) readFrontmatter(reading, frontmatter)
  // Two rules around a page's first section are no frontmatter.
  const isMapping =
    frontmatter?.isValid && frontmatter.values.every(({ keys }) => typeof keys[0] === 'string')
  readMarkdown(reading, frontmatter && isMapping ? frontmatter.body : passage)
}

/** A Dockerfile's and a Makefile's commands, each where it stands. */
function commandsOf(passage: Passage): Passage {
  return { ...passage, text: passage.text.replace(/^(?:RUN |\t[@+-]*)/gm, '') }
}

function readOtherText(reading: Reading, passage: Passage, { has }: Surroundings): void {
  const { file, text } = passage
  const name = nameOf(file)
  const data = valuesOf(passage)
  if (data) {
    const isLocked = LOCK_FILES.some((lock) => has(file.slice(0, -name.length) + lock))
    if (isAgentConfig(file)) readSettings(reading, data.values)
    else if (name === 'package.json') readPackage(reading, data.values, { isLocked })
    else readCommandsIn(reading, passage, data.values)
    readStrings(reading, data)
    if (!data.isValid) readProse(reading, passage)
    if (!data.isValid && isAgentConfig(file))
      reading.leaveUnread(file, 'It is not valid JSON, so its commands are uncertain.')
  } else if (/\.(?:md|mdx|mdc|markdown)$/i.test(name)) readDocument(reading, passage)
  else if (/\.(?:html?|vue|svelte)$/i.test(name)) readHtml(reading, passage)
  else if (/\.(?:xml|xsd|svg|rels|plist)$/i.test(name)) readXml(reading, passage)
  else if (/^requirements[\w.-]*\.txt$/i.test(name)) {
    readRequirements(reading, passage)
    readProse(reading, passage)
  } else {
    const isRecipe = /^(?:(?:docker|container|make|just)file\b|\.envrc$)|\.mk$/i.test(name)
    const guess = isRecipe
      ? 'shell'
      : /\.(?:txt|rst|[ct]sv|css)$/i.test(name)
        ? null
        : languageOfFence('', text)
    const within = /\b(?:docker|container)file\b/i.test(name) ? withinImage(reading) : reading
    if (guess) readProgram(within, commandsOf(passage), guess, true)
    readMarkdown(within, passage)
  }
}

/** Hands a text file to the readers of its kind. */
export function readTextFile(reading: Reading, passage: Passage, surroundings: Surroundings): void {
  readInvisible(reading, passage)
  const own = languageOfFile(passage.file, passage.text)
  const { runAs } = surroundings
  const isSame = runAs === own || (runAs === 'javascript' && own === 'typescript')
  for (const language of [own, isSame ? null : runAs]) {
    if (language === 'unsupported') {
      reading.leaveUnread(passage.file, 'It is a program in a language that the analyser does not parse.')
      readProse(reading, passage)
    } else if (language) readProgram(reading, passage, language)
  }
  if (own === null)
    readOtherText(reading, { ...passage, text: passage.text.replace(COLOUR_CODE, '') }, surroundings)
}
