import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { digestOf } from '@/lib/core/digest'
import { Refusal } from '@/lib/core/errors'
import type { Posting } from './places'

export const MAX_TOKENS = { atOneAddress: 20, inAll: 2000 }

function fileOf({ address, token }: Posting): string {
  return `${digestOf(address)}.${digestOf(token)}`
}

/** What visitors have published. Each token is a file, so the sandboxes of several commands share it without a lock. */
export class Board {
  constructor(private readonly folder: string) {}

  tokensAt(address: string): string[] {
    return this.#filesAt(address).map((file) => readFileSync(join(this.folder, file), 'utf8'))
  }

  has({ address, token }: Posting): boolean {
    return this.tokensAt(address).includes(token)
  }

  publish(posting: Posting): void {
    if (this.has(posting)) return
    const { atOneAddress, inAll } = MAX_TOKENS
    if (this.#filesAt(posting.address).length >= atOneAddress || this.#files().length >= inAll) {
      const limits = `The sandbox holds ${atOneAddress} tokens in one place, and ${inAll} in all.`
      throw new Refusal(409, 'too_many_tokens', `${limits} Remove one first.`)
    }
    mkdirSync(this.folder, { recursive: true })
    writeFileSync(join(this.folder, fileOf(posting)), posting.token)
  }

  remove(posting: Posting): void {
    rmSync(join(this.folder, fileOf(posting)), { force: true })
  }

  #files(): string[] {
    return existsSync(this.folder) ? readdirSync(this.folder) : []
  }

  #filesAt(address: string): string[] {
    const prefix = `${digestOf(address)}.`
    return this.#files().filter((file) => file.startsWith(prefix))
  }
}
