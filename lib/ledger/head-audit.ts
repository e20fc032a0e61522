// What both audits share: that the heads are one signed series, and that a list of hashes is the one they signed.
import { AssayError } from '@/lib/core/errors'
import { GENESIS, type Position } from '@/lib/protocols/reputation/entries'
import { openEnvelope, VerificationError } from '@/lib/protocols/reputation/envelope'
import type { Seal } from '@/lib/protocols/reputation/reports'
import { HashesDigest, type Head, headDigest, headForm, LEDGER_HEAD } from './head-format'

/** The first thing that an audit found wrong, and where. */
export class Fault extends AssayError {
  override name = 'Fault'

  constructor(where: string, why: string) {
    super(`${where}: ${why}.`)
  }
}

export function entryFault(seq: number, why: string): Fault {
  return new Fault(`entry ${seq}`, why)
}

export interface OpenedHead {
  head: Head
  digest: string
  kid: string
}

export interface HeadsResult {
  heads: number
  /** The ids of the keys that signed them. */
  kids: string[]
  /** The last head signed by a key in the key set. It vouches for all before it, whatever signed those. */
  latest: OpenedHead | null
}

export interface Trust {
  /** Public keys. */
  published: string[]
  /** Only the bureau itself can tell a revoked key from a stranger's. */
  revoked?: string[]
  /** The digest of a head that was seen before, and must still be there. */
  keptHead?: string
}

function openHead(envelope: unknown, place: number): OpenedHead & { key: string } {
  try {
    const parsed = headForm.safeParse(openEnvelope(envelope, LEDGER_HEAD, { bureau: null, keys: null }))
    if (!parsed.success) throw new VerificationError('it is not in the form of a head')
    const { bureau_key: key, bureau_kid: kid } = envelope as Seal
    return { head: parsed.data, digest: headDigest(parsed.data), key, kid }
  } catch (error) {
    throw error instanceof VerificationError ? new Fault(`head ${place}`, error.message) : error
  }
}

/** Takes the entries' hashes in order, and throws a Fault at the first head that they do not bear out. */
export class HeadAudit {
  readonly #envelopes: unknown[]
  readonly #trust: Trust
  readonly #result: HeadsResult = { heads: 0, kids: [], latest: null }
  #position: Position = { seq: 0, entry_hash: GENESIS }
  #hashes = new HashesDigest()
  #previous: OpenedHead | null = null
  #next: ReturnType<typeof openHead> | null
  #stranger: Fault | null = null
  #hasSeenKeptHead = false

  constructor(envelopes: unknown[], trust: Trust) {
    this.#envelopes = envelopes
    this.#trust = trust
    this.#next = this.#openNext()
    this.#passHeads()
  }

  get position(): Position {
    return this.#position
  }

  get hasHeadsLeft(): boolean {
    return this.#next !== null
  }

  requireNext(seq: number): void {
    const expected = this.#position.seq + 1
    if (seq > expected) throw entryFault(expected, `it is missing, and the next is entry ${seq}`)
    if (seq < expected) throw entryFault(seq, `it stands where entry ${expected} should`)
  }

  add({ seq, entry_hash }: Position): void {
    this.requireNext(seq)
    this.#position = { seq, entry_hash }
    this.#hashes.add(entry_hash)
    this.#passHeads()
  }

  finish(): HeadsResult {
    if (this.#next) {
      const { run, seq } = this.#next.head
      throw entryFault(this.#position.seq + 1, `it is missing, though run ${run} signed a chain of ${seq}`)
    }
    if (this.#stranger) throw this.#stranger
    if (this.#trust.keptHead !== undefined && !this.#hasSeenKeptHead)
      throw new Fault('the heads', `${this.#trust.keptHead} is not among them`)
    return this.#result
  }

  #openNext(): ReturnType<typeof openHead> | null {
    const place = this.#result.heads + 1
    if (place > this.#envelopes.length) return null
    const opened = openHead(this.#envelopes[place - 1], place)
    const { prev_head, seq } = opened.head
    if (prev_head !== (this.#previous?.digest ?? null))
      throw new Fault(`head ${place}`, 'the head that it follows has been dropped or changed')
    if (seq < this.#position.seq)
      throw new Fault(`head ${place}`, 'it signs a shorter chain than the head before it')
    return opened
  }

  /** Nights with no new entry give several heads at one place. */
  #passHeads(): void {
    for (let next = this.#next; next?.head.seq === this.#position.seq; next = this.#next) {
      const { key, ...opened } = next
      this.#requireMatch(opened.head)
      this.#result.heads++
      this.#noteSigner(key, opened)
      this.#hasSeenKeptHead ||= opened.digest === this.#trust.keptHead
      this.#previous = opened
      this.#hashes = new HashesDigest()
      this.#next = this.#openNext()
    }
  }

  #requireMatch({ run, seq, entry_hash, hashes_digest }: Head): void {
    if (entry_hash === this.#position.entry_hash && hashes_digest === this.#hashes.finish()) return
    const first = Math.min((this.#previous?.head.seq ?? 0) + 1, seq)
    if (first === seq) throw entryFault(seq, `its hash is not the one that run ${run} signed`)
    throw new Fault(`entries ${first} to ${seq}`, `their hashes are not those that run ${run} signed`)
  }

  #noteSigner(key: string, opened: OpenedHead): void {
    const { published, revoked = [] } = this.#trust
    if (!this.#result.kids.includes(opened.kid)) this.#result.kids.push(opened.kid)
    if (published.includes(key)) {
      this.#result.latest = opened
      this.#stranger = null
    } else if (!revoked.includes(key)) {
      const why = `its key, ${opened.kid}, is not in the key set, and no later head vouches for it`
      this.#stranger ??= new Fault(`head ${this.#result.heads}`, why)
    }
  }
}
