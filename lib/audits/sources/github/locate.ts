// GitHub serves the commits of forks and pull requests under the parent's name. Only a repository's own
// branches and tags show what its owner published, so every commit here is reached from one of them.
import { z } from 'zod'
import { Refusal } from '@/lib/core/errors'
import { cleanText } from '@/lib/core/text'
import type { AuditSource } from '@/lib/policy/audits'
import { readRepository } from '@/lib/protocols/repository'
import type { GithubAddress } from './address'
import { encodePath, type Github, getCommit, getJson } from './api'

export type GithubSource = Extract<AuditSource, { kind: 'github' }>
type Place = Pick<GithubSource, 'ref' | 'commit' | 'path'>

interface Repository {
  /** Its name today. */
  name: string
  defaultBranch: string
}

/** Besides the default branch. Each costs a call. */
const MOST_COMPARED = 10

const repositoryForm = z.object({
  full_name: z.string().transform(readRepository).pipe(z.string()),
  private: z.boolean(),
  default_branch: z.string(),
})
const refsForm = z.array(z.object({ ref: z.string() }))
const tipsForm = z.array(z.object({ commit: z.object({ sha: z.string().regex(/^[\da-f]{40}$/) }) }))
const comparisonForm = z.object({ status: z.string() })

/** A private repository is refused as a missing one is, so that our token tells strangers nothing. */
async function openRepository(github: Github, name: string): Promise<Repository> {
  const found = await getJson(github, name, '', repositoryForm)
  if (!found || found.private) {
    const message = `GitHub has no public repository ${name}. Reports are public, so we read no private one.`
    throw new Refusal(404, 'repository_not_found', message)
  }
  return { name: found.full_name, defaultBranch: found.default_branch }
}

async function defaultHead(github: Github, { name, defaultBranch }: Repository): Promise<string> {
  const commit = await getCommit(github, name, `heads/${defaultBranch}`)
  if (!commit) throw new Refusal(422, 'repository_empty', `${name} has no commits.`)
  return commit
}

/** What follows `ref` in `text`, or null if it does not begin with it. */
function after(ref: string, text: string): string | null {
  return `${text}/`.startsWith(`${ref}/`) ? text.slice(ref.length + 1) : null
}

/** The branch, or else the tag, that `text` begins with. Refs are listed, since the commits route reads more than names. */
async function findRef(github: Github, name: string, text: string): Promise<Place | null> {
  const [, kind, rest = text] = /^refs\/(heads|tags)\/(.+)$/.exec(text) ?? []
  for (const space of kind ? [kind] : ['heads', 'tags']) {
    const route = `/git/matching-refs/${space}/${encodePath(rest.replace(/\/.*/, ''))}`
    for (const listed of (await getJson(github, name, route, refsForm)) ?? []) {
      const ref = listed.ref.slice(`refs/${space}/`.length)
      const path = after(ref, rest)
      const commit = path === null ? null : await getCommit(github, name, `${space}/${ref}`)
      // A tag that was named in full stays so, in case a branch shares its name.
      if (path !== null && commit) return { ref: kind === 'tags' ? listed.ref : ref, commit, path }
    }
  }
  return null
}

async function leadsTo(github: Github, name: string, tip: string, commit: string): Promise<boolean> {
  // Only the first page carries the diff.
  const route = `/compare/${tip}...${commit}?per_page=1&page=2`
  return (await getJson(github, name, route, comparisonForm))?.status === 'behind'
}

async function isOwnCommit(github: Github, name: string, head: string, commit: string): Promise<boolean> {
  if (await leadsTo(github, name, head, commit)) return true
  const tips = new Set<string>()
  for (const list of ['branches', 'tags'])
    for (const tip of (await getJson(github, name, `/${list}?per_page=100`, tipsForm)) ?? [])
      if (tip.commit.sha !== head) tips.add(tip.commit.sha)
  if (tips.has(commit)) return true
  for (const tip of [...tips].slice(0, MOST_COMPARED))
    if (await leadsTo(github, name, tip, commit)) return true
  return false
}

async function findCommit(github: Github, repository: Repository, text: string): Promise<Place | null> {
  const { name } = repository
  const [, given, path = ''] = /^([\da-f]{7,40})(?:\/(.*))?$/i.exec(text) ?? []
  const commit = given && (await getCommit(github, name, given.toLowerCase()))
  if (!commit) return null
  const head = await defaultHead(github, repository)
  if (commit === head) return { ref: null, commit, path }
  if (await isOwnCommit(github, name, head, commit)) return { ref: commit, commit, path }
  throw new Refusal(
    422,
    'foreign_commit',
    `We did not find commit ${commit.slice(0, 7)} on a branch or tag of ${name}, so it may be a fork's. Give the URL of its branch or tag.`,
  )
}

function noSuchRef(name: string, text: string): Refusal {
  return new Refusal(404, 'ref_not_found', `${name} has no branch, tag or commit ${cleanText(text, 200)}.`)
}

async function findPlace(github: Github, repository: Repository, text: string): Promise<Place> {
  const { name, defaultBranch } = repository
  for (const ref of ['HEAD', defaultBranch, `refs/heads/${defaultBranch}`]) {
    const path = after(ref, text)
    if (path !== null) return { ref: null, commit: await defaultHead(github, repository), path }
  }
  const isFullHash = /^[\da-f]{40}(?:\/|$)/i.test(text)
  const place =
    (isFullHash ? null : await findRef(github, name, text)) ?? (await findCommit(github, repository, text))
  if (!place) throw noSuchRef(name, text)
  return place
}

/** Resolves an address to a commit that the repository's owner published, under its present name. */
export async function locate(github: Github, address: GithubAddress): Promise<GithubSource> {
  const repository = await openRepository(github, address.repository)
  const place = await findPlace(github, repository, address.segments.join('/') || 'HEAD')
  return { kind: 'github', repository: repository.name, ...place }
}

/** Where a source's branch or tag stands now. A commit stays where it is. */
export async function findHead(github: Github, source: GithubSource): Promise<GithubSource> {
  const repository = await openRepository(github, source.repository)
  const moved = { ...source, repository: repository.name }
  if (source.ref === null) return { ...moved, commit: await defaultHead(github, repository) }
  if (source.ref === source.commit) return moved
  const place = await findRef(github, repository.name, source.ref)
  if (place?.path !== '') throw noSuchRef(repository.name, source.ref)
  return { ...moved, commit: place.commit }
}
