import { createHash } from 'node:crypto'
import { tarballOf, under } from './archives'
import { type Answer, type Received, redirect, serve } from './loopback'

interface Commit {
  parent?: string
  files: Record<string, string>
  /** What .gitattributes makes of a file in the tarball. Null leaves it out. */
  exported: Record<string, string | null>
  submodules: string[]
  tarball: Buffer
}

const TOP = 'acme-skills-0123abc'

const sha1 = (text: string) => createHash('sha1').update(text).digest('hex')

function exportOf(files: Commit['exported']) {
  const kept = Object.entries(files).filter(([, text]) => text !== null)
  return tarballOf(under(TOP, Object.fromEntries(kept)), [{ name: `${TOP}/`, type: 'directory' }])
}

/** One repository as GitHub's API, codeload and raw hosts serve it. Like them, it serves any commit of its forks too. */
export class Github {
  name = 'Acme/Skills'
  formerName = ''
  isPrivate = false
  /** Given in place of every answer. */
  trouble: Answer | null = null
  readonly refs = new Map<string, string>()
  readonly #commits = new Map<string, Commit>()
  requests!: Received[]

  static async open() {
    const github = new Github()
    const { port, requests } = await serve((request) => github.trouble ?? github.#answer(request))
    return Object.assign(github, { port, requests })
  }

  /** A new ref starts from main. */
  async push(files: Commit['files'], { ref = 'refs/heads/main', exported = {}, submodules = [] } = {}) {
    const sha = sha1(`commit ${this.#commits.size}`)
    const parent = this.refs.get(ref) ?? this.refs.get('refs/heads/main')
    const tarball = await exportOf({ ...files, ...exported })
    this.#commits.set(sha, { parent, files, exported, submodules, tarball })
    this.refs.set(ref, sha)
    return sha
  }

  get downloads() {
    return this.requests.filter(({ host }) => host === 'codeload.github.test').length
  }

  #resolve(name: string) {
    const prefix = /(?:^|-g)([\da-f]{7,40})$/.exec(name)?.[1]
    return (
      this.refs.get(`refs/${name}`) ??
      [...this.#commits.keys()].find((sha) => prefix && sha.startsWith(prefix))
    )
  }

  #descends(sha: string | undefined, from: string): boolean {
    return sha !== undefined && (sha === from || this.#descends(this.#commits.get(sha)?.parent, from))
  }

  #tree({ files, submodules }: Commit) {
    const blobs = Object.entries(files).map(([path, text]) => {
      const size = Buffer.byteLength(text)
      return { path, mode: '100644', type: 'blob', size, sha: sha1(`blob ${size}\0${text}`) }
    })
    return [
      ...blobs,
      ...submodules.map((path) => ({ path, mode: '160000', type: 'commit', sha: sha1(path) })),
    ]
  }

  #answer({ host, path, headers }: Received): Answer | undefined {
    const plain = decodeURIComponent(path.replace(/\?.*/, ''))
    const [, , , place, ...file] = plain.split('/')
    if (host === 'codeload.github.test') return { body: this.#commits.get(file[0])?.tarball }
    if (host === 'raw.github.test') return { body: this.#commits.get(place)?.files[file.join('/')] }

    const [, name, route] = /^\/(?:repos\/([^/]+\/[^/]+)|repositories\/1)(.*)/.exec(plain) ?? []
    if (name === this.formerName) return redirect(`http://api.github.test/repositories/1${route}`, 301)
    if (name && name !== this.name.toLowerCase()) return undefined
    if (route === '')
      return { body: { full_name: this.name, private: this.isPrivate, default_branch: 'main' } }

    const [, kind, rest] = /^\/(?:git\/)?([\w-]+)\/?(.*)/.exec(route) ?? []
    const refsUnder = (prefix: string) => [...this.refs].filter(([ref]) => ref.startsWith(`refs/${prefix}`))
    if (kind === 'matching-refs') return { body: refsUnder(rest).map(([ref]) => ({ ref })) }
    if (kind === 'tarball') return redirect(`http://codeload.github.test/${this.name}/legacy.tar.gz/${rest}`)
    if (kind === 'trees') return { body: { truncated: false, tree: this.#tree(this.#commits.get(rest)) } }
    if (kind === 'branches' || kind === 'tags')
      return { body: refsUnder(kind === 'tags' ? 'tags/' : 'heads/').map(([, sha]) => ({ commit: { sha } })) }
    if (kind === 'compare') {
      const [base, head] = rest.split('...')
      return {
        body: { status: base === head ? 'identical' : this.#descends(base, head) ? 'behind' : 'diverged' },
      }
    }
    const sha = this.#resolve(rest)
    if (!sha) return { status: this.#commits.size === 0 ? 409 : 422 }
    return { body: headers.accept === 'application/vnd.github.sha' ? sha : { sha } }
  }
}
