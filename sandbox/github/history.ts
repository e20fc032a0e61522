import { join } from 'node:path'
import type { SampleRepository } from '@/lib/api/sandbox/schemas'
import { Refusal } from '@/lib/core/errors'
import { Journal } from '../journal'
import { seededBytes } from '../seeded'
import { timestampOf } from './fields'
import type { Files, Sample } from './samples/sample'

const FIRST_COMMITTED = '2026-03-02T09:00:00Z'
const MAX_PUSHES = 1000
const ABBREVIATED_SHA = /^[\da-f]{4,40}$/i

export const DEFAULT_BRANCH = 'main'

export interface Commit {
  sha: string
  /** Its place in the history, which is one line. */
  index: number
  message: string
  date: string
  files: Files
}

/** A sample and what visitors have pushed to it. Each push makes the change or reverts it, in turn. */
export class Repository {
  readonly #pushes: Journal<{ date: string }>

  constructor(
    readonly sample: Sample,
    folder: string,
  ) {
    this.#pushes = new Journal(join(folder, sample.owner, `${sample.name}.jsonl`))
  }

  get fullName(): string {
    return `${this.sample.owner}/${this.sample.name}`
  }

  get head(): Commit {
    return this.commitAt(this.#pushes.read().length)
  }

  /** Oldest first. */
  get commits(): Commit[] {
    return Array.from({ length: this.head.index + 1 }, (_, index) => this.commitAt(index))
  }

  /** By their full names, in order. */
  get refs(): Map<string, Commit> {
    const { head } = this
    const refs = new Map([
      [`refs/heads/${DEFAULT_BRANCH}`, head],
      ['refs/heads/release/1.0', this.commitAt(0)],
      ['refs/tags/v1.0.0', this.commitAt(0)],
    ])
    return head.index > 0 ? refs.set('refs/tags/v1.1.0', this.commitAt(1)) : refs
  }

  get state(): SampleRepository {
    const { character, change } = this.sample
    const { sha: commit, index } = this.head
    const repository = `github.com/${this.fullName}`
    return { repository, character, change: change.message, isChanged: index % 2 === 1, commit }
  }

  commitAt(index: number): Commit {
    const { files, change } = this.sample
    const sha = seededBytes('commit', this.fullName, index).toString('hex', 0, 20)
    if (index === 0) return { sha, index, message: 'First release', date: FIRST_COMMITTED, files }
    const date = this.#pushes.read()[index - 1]?.date ?? FIRST_COMMITTED
    if (index % 2 === 0) return { sha, index, message: `Revert "${change.message}"`, date, files }
    return { sha, index, message: change.message, date, files: { ...files, ...change.files } }
  }

  /** The full name of the ref that git would take this for. */
  refNamed(name: string): string | undefined {
    const { refs } = this
    const meanings = [name, `refs/${name}`, `refs/tags/${name}`, `refs/heads/${name}`]
    return meanings.find((full) => refs.has(full))
  }

  resolve(name: string): Commit | undefined {
    if (name === 'HEAD') return this.head
    const ref = this.refNamed(name)
    if (ref) return this.refs.get(ref)
    return ABBREVIATED_SHA.test(name)
      ? this.commits.find(({ sha }) => sha.startsWith(name.toLowerCase()))
      : undefined
  }

  /** Asked twice, it pushes once. */
  push(isChanged: boolean): void {
    const { index } = this.head
    if (isChanged === (index % 2 === 1)) return
    if (index >= MAX_PUSHES)
      throw new Refusal(409, 'too_many_pushes', `A repository takes ${MAX_PUSHES} pushes.`)
    // Whoever took this place first made the same commit.
    this.#pushes.claim(index, { date: timestampOf(new Date()) })
  }
}
