import { seededInteger } from '../seeded'
import { repositoryIdOf } from './fields'
import { type Commit, DEFAULT_BRANCH, type Repository } from './history'
import { entriesOf, type Files } from './samples/sample'
import { treeOf } from './tree'

// The members of GitHub's replies that say something of these repositories.

export const API_HOST = 'api.github.test'

function urlOf({ fullName }: Repository, path = ''): string {
  return `http://${API_HOST}/repos/${fullName}${path}`
}

function pointerTo(repository: Repository, { sha }: Commit): object {
  return { sha, url: urlOf(repository, `/commits/${sha}`) }
}

function changedFiles(before: Files, after: Files): object[] {
  const paths = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort()
  return paths.flatMap((filename) => {
    const [old, present] = [before[filename] ?? null, after[filename] ?? null]
    if (old === present) return []
    if (old === null) return { filename, status: 'added' }
    return { filename, status: present === null ? 'removed' : 'modified' }
  })
}

export function repositoryReply(repository: Repository): object {
  const { fullName, head, sample } = repository
  const bytes = entriesOf(head.files).reduce((sum, [, body]) => sum + Buffer.byteLength(body), 0)
  return {
    id: repositoryIdOf(fullName),
    name: sample.name,
    full_name: fullName,
    owner: { login: sample.owner, id: seededInteger(1e7, 1e8, 'owner', sample.owner), type: 'Organization' },
    private: false,
    visibility: 'public',
    description: sample.description,
    url: urlOf(repository),
    html_url: `https://github.com/${fullName}`,
    fork: false,
    archived: false,
    disabled: false,
    size: Math.ceil(bytes / 1024),
    default_branch: DEFAULT_BRANCH,
    license: null,
    created_at: repository.commitAt(0).date,
    updated_at: head.date,
    pushed_at: head.date,
  }
}

function commitSummary(repository: Repository, commit: Commit): object {
  const { owner } = repository.sample
  const author = { name: owner, email: `code@${owner}.test`, date: commit.date }
  return {
    ...pointerTo(repository, commit),
    commit: { author, committer: author, message: commit.message },
    author: null,
    committer: null,
    parents: commit.index > 0 ? [pointerTo(repository, repository.commitAt(commit.index - 1))] : [],
  }
}

export function commitReply(repository: Repository, commit: Commit): object {
  const before = commit.index > 0 ? repository.commitAt(commit.index - 1).files : {}
  return { ...commitSummary(repository, commit), files: changedFiles(before, commit.files) }
}

export function comparisonReply(repository: Repository, base: Commit, head: Commit): object {
  const lead = head.index - base.index
  const mergeBase = lead < 0 ? head : base
  const commits = repository.commits.slice(base.index + 1, head.index + 1)
  return {
    url: urlOf(repository, `/compare/${base.sha}...${head.sha}`),
    base_commit: commitSummary(repository, base),
    merge_base_commit: commitSummary(repository, mergeBase),
    status: ['behind', 'identical', 'ahead'][Math.sign(lead) + 1],
    ahead_by: commits.length,
    behind_by: Math.max(-lead, 0),
    total_commits: commits.length,
    commits: commits.map((commit) => commitSummary(repository, commit)),
    files: changedFiles(mergeBase.files, head.files),
  }
}

export function treeReply(repository: Repository, { files }: Commit, isRecursive: boolean): object {
  const { sha, items } = treeOf(files)
  const tree = items.filter(({ path }) => isRecursive || !path.includes('/'))
  return { sha, url: urlOf(repository, `/git/trees/${sha}`), tree, truncated: false }
}

function refsUnder(repository: Repository, prefix: string): [string, Commit][] {
  return [...repository.refs].filter(([ref]) => ref.startsWith(prefix))
}

export function matchingRefsReply(repository: Repository, prefix: string): object[] {
  return refsUnder(repository, `refs/${prefix}`).map(([ref, { sha }]) => ({
    ref,
    url: urlOf(repository, `/git/${ref}`),
    object: { sha, type: 'commit', url: urlOf(repository, `/git/commits/${sha}`) },
  }))
}

export function branchReply(repository: Repository, name: string, commit: Commit): object {
  return { name, commit: commitSummary(repository, commit), protected: false }
}

export function branchesReply(repository: Repository): object[] {
  return refsUnder(repository, 'refs/heads/').map(([ref, commit]) => ({
    name: ref.replace('refs/heads/', ''),
    commit: pointerTo(repository, commit),
    protected: false,
  }))
}

/** The newest first. */
export function tagsReply(repository: Repository): object[] {
  return refsUnder(repository, 'refs/tags/')
    .reverse()
    .map(([ref, commit]) => ({
      name: ref.replace('refs/tags/', ''),
      commit: pointerTo(repository, commit),
      tarball_url: urlOf(repository, `/tarball/${ref}`),
    }))
}
