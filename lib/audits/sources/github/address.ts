import { Refusal } from '@/lib/core/errors'
import { unwrap } from '@/lib/policy/fields'
import { MAX_URL_LENGTH } from '@/lib/protocols/addresses'
import { percentDecoded } from '@/lib/protocols/percent-escapes'
import { readRepository } from '@/lib/protocols/repository'

export interface GithubAddress {
  /** `github.com/owner/name`. */
  repository: string
  /** A ref and then a folder. Only the repository's refs can tell where one ends, since a name may have slashes. */
  segments: string[]
}

const FILE_VIEWS = ['blob', 'raw', 'blame', 'edit']
const FOLDER_VIEWS = ['tree', 'commits']
const PROPOSALS = ['pull', 'compare']
const TABS =
  /^(?:actions|activity|branches|discussions|forks|graphs|issues|network|projects|pulls|pulse|releases|security|settings|stargazers|tags|watchers|wiki)$/

function invalid(message: string): Refusal {
  return new Refusal(422, 'invalid_source', message)
}

/** What follows the repository's name, decoded. */
function segmentsAfter(text: string, repository: string): string[] {
  const path = text.replace(/[?#].*/s, '')
  const name = repository.replace('github.com/', '').replaceAll('.', '\\.')
  const [, rest = ''] = new RegExp(`(?:^|[:/])${name}(?:\\.git)?(?:/(.*))?$`, 'i').exec(path) ?? []
  const decoded = percentDecoded(rest)
  const segments = decoded.split('/').filter((segment) => segment !== '' && segment !== '.')
  if (segments.includes('..') || /[\p{Cc}\p{Cs}]/u.test(decoded))
    throw invalid('The path in that URL must have no .. and no control characters.')
  return segments
}

/** A file stands for its folder. GitHub also shows a folder under /blob/, so a file is told by its extension. */
function withoutFile(segments: string[], isFileView: boolean): string[] {
  const file = isFileView ? /.\.[a-z]\w*$/i : /^skill\.md$/i
  return segments.length > 1 && file.test(segments.at(-1) ?? '') ? segments.slice(0, -1) : segments
}

function refAndFolder([view = '', ...rest]: string[]): string[] {
  if (PROPOSALS.includes(view)) {
    const message =
      "A pull request or a comparison is not the repository's own content. Give its branch's URL."
    throw new Refusal(422, 'foreign_commit', message)
  }
  if (FILE_VIEWS.includes(view) || FOLDER_VIEWS.includes(view))
    return withoutFile(rest, FILE_VIEWS.includes(view))
  if (view === 'commit') return rest.slice(0, 1)
  if (view === 'releases' && rest[0] === 'tag') return rest.slice(1)
  const archived = view === 'archive' && /^(.+)\.(?:zip|tar\.gz)$/.exec(rest.join('/'))?.[1]
  if (archived) return archived.split('/')
  return view === '' || TABS.test(view) ? [] : withoutFile(['HEAD', view, ...rest], false)
}

/** From `owner/name`, a clone address, a raw file's URL, or any page of a repository. */
export function readGithubAddress(pasted: string): GithubAddress {
  const text = unwrap(pasted)
  const repository = text.length <= MAX_URL_LENGTH ? readRepository(text) : null
  if (!repository) throw invalid('Give a GitHub repository, as its URL or as owner/name.')
  const after = segmentsAfter(text, repository)
  const isRaw = /^(?:[^/]*\/\/)?raw\.githubusercontent\.com\//i.test(text)
  return { repository, segments: isRaw ? withoutFile(after, true) : refAndFolder(after) }
}
