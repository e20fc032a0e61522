// A tarball is not the commit: .gitattributes can leave files out of it (export-ignore) or rewrite them
// (export-subst), and it holds no submodule. So the commit's tree says what there is, and the tarball supplies bytes.
import { createHash } from 'node:crypto'
import { z } from 'zod'
import { bufferOf, type Content, type Omission } from '@/lib/analyser/content'
import { listArchive } from '@/lib/analyser/intake/archive'
import { checkEntryCount, type Entry, indexEntries, quoted } from '@/lib/analyser/intake/entries'
import { CONTENT_LIMITS } from '@/lib/analyser/intake/limits'
import { selectContent } from '@/lib/analyser/intake/scope'
import { Refusal } from '@/lib/core/errors'
import { type Github, getJson, getRawFile, getTarball, repositoryTooLarge, unavailable } from './api'
import type { GithubSource } from './locate'

/** Past this many, a file that the tarball lacks is unread, which makes the verdict incomplete. */
export const MOST_FETCHED_ALONE = 40
const LINK_MODE = '120000'

const itemForm = z.object({
  path: z.string(),
  type: z.string(),
  mode: z.string(),
  sha: z.string(),
  size: z.number().default(0),
})
const treeForm = z.object({ truncated: z.boolean(), tree: z.array(itemForm) })
type Item = z.infer<typeof itemForm>
type Fetch = (item: Item) => Promise<Uint8Array | Omission>

function blobId(bytes: Uint8Array): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
}

/** A checkout converts line endings as a tarball does. */
function isBlob(bytes: Uint8Array, { sha }: Item): boolean {
  if (blobId(bytes) === sha) return true
  return blobId(Buffer.from(bufferOf(bytes).toString('latin1').replaceAll('\r\n', '\n'), 'latin1')) === sha
}

function fetcherOf(github: Github, { repository, commit }: GithubSource): Fetch {
  let fetched = 0
  return async (item) => {
    if (item.size > CONTENT_LIMITS.fileBytes) return 'too-large'
    if (++fetched > MOST_FETCHED_ALONE) return 'forbidden'
    const bytes = await getRawFile(github, repository, `${commit}/${item.path}`, CONTENT_LIMITS.fileBytes)
    return bytes && isBlob(bytes, item) ? bytes : 'forbidden'
  }
}

function asCommitted(item: Item, packed: Entry | undefined, fetchAlone: Fetch): Entry {
  const name = item.path
  if (item.type !== 'blob' || item.mode === LINK_MODE)
    return packed?.kind === 'link' ? packed : { name, kind: 'file', size: 0, read: async () => 'forbidden' }
  const read = async (): Promise<Uint8Array | Omission> => {
    const bytes = packed?.kind === 'file' ? await packed.read() : 'special'
    return typeof bytes !== 'string' && isBlob(bytes, item) ? bytes : fetchAlone(item)
  }
  return { name, kind: 'file', size: item.size, read }
}

/** By their paths in the repository. */
async function listCommit(github: Github, source: GithubSource): Promise<Entry[]> {
  const { repository, commit } = source
  const listing = await getJson(github, repository, `/git/trees/${commit}?recursive=1`, treeForm)
  if (!listing) throw unavailable('GitHub did not list the files of that commit')
  if (listing.truncated) throw repositoryTooLarge('has more files than GitHub will list')
  const tarball = await getTarball(github, repository, commit, CONTENT_LIMITS.uploadBytes)
  if (!tarball) throw unavailable('GitHub did not give us the archive of that commit')

  const entries = new Map<string, Entry>()
  for (const entry of await listArchive(tarball, 'tarball')) {
    const name = entry.name.replace(/^[^/]*\/?/, '')
    entries.set(name, { ...entry, name })
  }
  const fetchAlone = fetcherOf(github, source)
  for (const item of listing.tree)
    if (item.type !== 'tree') entries.set(item.path, asCommitted(item, entries.get(item.path), fetchAlone))
  return [...entries.values()]
}

export async function fetchFolder(github: Github, source: GithubSource): Promise<Content> {
  const { repository, path } = source
  const prefix = path && `${path}/`
  const inside = (await listCommit(github, source))
    .filter(({ name }) => name.startsWith(prefix))
    .map((entry) => ({ ...entry, name: entry.name.slice(prefix.length) }))
  if (path && inside.length === 0)
    throw new Refusal(404, 'no_such_folder', `${repository} has no folder ${quoted(path)} at that commit.`)
  checkEntryCount(inside.length)
  return selectContent(await indexEntries(inside))
}
