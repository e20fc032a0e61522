import { sha256 } from '@noble/hashes/sha2'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils'
import canonicalize from 'canonicalize'

/** RFC 8785. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? 'null'
}

/** What is signed of an object. The tag keeps one kind of document from passing as another. */
export function taggedText(tag: string, value: object): string {
  return `${tag}\n${canonicalJson(value)}`
}

export function sha256Hex(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)))
}

/** What the chain holds in place of free text. */
export function textDigest(text: string): string {
  return `sha256:${sha256Hex(text)}`
}
