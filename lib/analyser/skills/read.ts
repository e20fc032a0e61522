import { groupBy } from '@/lib/core/collections'
import { type AuditedSkill, verdictOf } from '@/lib/policy/findings'
import { attempt } from '../attempt'
import { type Account, type Collector, draftsOf } from '../collector'
import { type Content, compareText, inOrder, type Omission } from '../content'
import { hashContent, nameOfSkill, skillFilesOf } from '../identity'
import { CONTENT_LIMITS, inMib } from '../intake/limits'
import { printablePath } from '../quote'
import type { Passage } from '../reading'
import { decodeText } from '../text'
import { fullAllowance, openBundles } from './bundles'
import { checkClaims } from './claims'
import { readEscapes } from './escapes'
import { readFolder } from './folder'
import { noteFormat } from './format'
import { type Frontmatter, parseFrontmatter, textOfField } from './frontmatter'
import { foldersAbove, isAgentConfig, pathWithin } from './layout'
import type { Pointer } from './mentions'

const OMISSIONS: Record<Omission, string> = {
  'too-large': `It is larger than ${inMib(CONTENT_LIMITS.fileBytes)}.`,
  special: 'It is a pipe or a device, not a file.',
  forbidden: 'It could not be opened.',
}
const DESCRIPTION_LENGTH = 1024

interface Skill {
  path: string
  copies: string[]
  contentHash: string
}

/** Each skill's folder as content of its own, so that its hash is the one that it has when audited alone. */
function contentsBySkill(content: Content, folders: string[]): Map<string, Required<Content>> {
  const parts = new Map<string, Required<Content>>(
    folders.map((folder) => [
      folder,
      { kind: 'skills', files: new Map(), links: new Map(), omitted: new Map() },
    ]),
  )
  function share<Value>(
    all: Iterable<[string, Value]>,
    mapOf: (part: Required<Content>) => Map<string, Value>,
  ): void {
    for (const [path, value] of all) {
      for (const folder of foldersAbove(path)) {
        const part = parts.get(folder)
        if (part) mapOf(part).set(pathWithin(folder, path), value)
      }
    }
  }
  share(content.files, ({ files }) => files)
  share(content.links, ({ links }) => links)
  share(content.omitted ?? [], ({ omitted }) => omitted)
  return parts
}

/** Of identical folders, the one in plain sight nearest the root stands for the rest. */
function distinctSkills(content: Content, folders: string[]): Skill[] {
  const depthOf = (path: string): number => path.split('/').length + (/(?:^|\/)\./.test(path) ? 100 : 0)
  const hashed = inOrder(contentsBySkill(content, folders)).map(([path, part]) => ({
    path,
    hash: hashContent(part),
  }))
  return [...groupBy(hashed, ({ hash }) => hash)]
    .map(([contentHash, same]) => {
      const [path = '', ...copies] = same
        .map((copy) => copy.path)
        .sort((one, other) => depthOf(one) - depthOf(other))
      return { path, copies: copies.sort(), contentHash }
    })
    .sort((one, other) => compareText(one.path, other.path))
}

/** A file that cannot be parsed here is left unread when its turn comes. */
function frontmatterOf(passage: Passage): Frontmatter | null {
  try {
    return parseFrontmatter(passage)
  } catch {
    return null
  }
}

/** Reads every distinct skill, and what an agent loads beside them. */
export async function readSkills(collector: Collector, content: Content): Promise<AuditedSkill[]> {
  const skillFiles = skillFilesOf(content)
  const skills = distinctSkills(content, [...skillFiles.keys()])
  const originals = new Map(
    skills.flatMap(({ path, copies }) => [path, ...copies].map((copy) => [copy, path] as const)),
  )
  const folderHolding = (path: string): string | undefined =>
    foldersAbove(path).find((folder) => skillFiles.has(folder))
  // In a copy, a file that is settings only by where that copy stands is read with what is outside the skills.
  const filesByFolder = groupBy(inOrder(content.files), ([path]) => {
    const folder = folderHolding(path)
    const isCopy = folder !== undefined && originals.get(folder) !== folder
    return isCopy && isAgentConfig(path) && !isAgentConfig(pathWithin(folder, path)) ? undefined : folder
  })
  const allowance = fullAllowance()
  const accounts = new Map<string | undefined, Account>()
  const pointers = new Map<string | undefined, Pointer>()

  async function read(folder: string | undefined, account: Account): Promise<void> {
    const files = await openBundles(account, filesByFolder.get(folder) ?? [], allowance)
    const around = [undefined, ...(folder ? foldersAbove(folder) : [])].flatMap(
      (above) => pointers.get(above) ?? [],
    )
    accounts.set(folder, account)
    pointers.set(folder, await readFolder(account, folder ?? '', files, around))
  }

  const manifests = (filesByFolder.get(undefined) ?? []).filter(([path]) => isAgentConfig(path))
  const manifestText = manifests.map(([, bytes]) => decodeText(bytes)?.text).join('\n')
  const outside = collector.openAccount({ name: '', description: '', text: manifestText })
  await read(undefined, outside)

  for (const { path } of skills) {
    const file = skillFiles.get(path) ?? ''
    const bytes = content.files.get(file)
    const saved = bytes && bytes.length <= CONTENT_LIMITS.textBytes ? decodeText(bytes) : null
    const passage = { file, line: 1, text: saved?.text ?? '' }
    const frontmatter = frontmatterOf(passage)
    const description = textOfField(frontmatter, 'description')
    const account = collector.openAccount({
      name: nameOfSkill(content, file),
      description,
      text: passage.text,
    })
    await read(path, account)
    if (!saved && bytes) account.leaveUnread(file, 'It is not text.')
    attempt(account, file, () => {
      if (saved && !account.unread.some((unread) => unread.file === file))
        noteFormat(account, passage, saved, frontmatter)
      if (frontmatter) checkClaims(account, frontmatter)
    })
  }

  const accountOf = (path: string): Account => {
    const folder = folderHolding(path)
    return accounts.get(folder === undefined ? folder : originals.get(folder)) ?? outside
  }
  for (const [path, omission] of inOrder(content.omitted))
    accountOf(path).leaveUnread(path, OMISSIONS[omission])
  await readEscapes(content.links, skillFiles.has(''), accountOf)

  return skills.map(({ path, copies, contentHash }) => {
    const account = accounts.get(path) ?? outside
    const { name, description } = account.publisher
    return {
      path: printablePath(path),
      copies: copies.map(printablePath),
      name: collector.publish(name, DESCRIPTION_LENGTH),
      description: collector.publish(description.replace(/\s+/g, ' ').trim(), DESCRIPTION_LENGTH),
      contentHash,
      verdict: verdictOf(draftsOf(account, 'fault'), account.unread),
    }
  })
}
