import { isUtf8 } from 'node:buffer'
import { promisify } from 'node:util'
import { crc32, inflateRaw } from 'node:zlib'
import yauzl from 'yauzl'
import { breathe } from '@/lib/core/breathe'
import { sum } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { badArchive, checkEntryCount, type Entry, inflationLimit, quoted } from './entries'

const STORED = 0
const DEFLATED = 8
const FILE_TYPE = { mask: 0o170000, link: 0o120000 }
const LOCAL_HEADER = 'PK\x03\x04'

interface Member {
  name: string
  header: yauzl.Entry
  dataStart: number
}

const inflate = promisify(inflateRaw)

/** macOS and Info-ZIP write UTF-8 without setting its flag. */
function nameIn({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString()
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, true)
}

async function listMembers(bytes: Buffer): Promise<Member[]> {
  const zip = await yauzl.fromBufferPromise(bytes, { lazyEntries: true, decodeStrings: false })
  checkEntryCount(zip.entryCount)
  const members: Member[] = []
  const offsets = new Set<number>()
  for await (const header of zip.eachEntry()) {
    const name = nameIn(header)
    if (header.isEncrypted())
      throw new Refusal(422, 'locked_archive', 'The archive is locked with a password.')
    if (offsets.has(header.relativeOffsetOfLocalHeader)) throw overlapping(name)
    offsets.add(header.relativeOffsetOfLocalHeader)
    const local = await zip.readLocalFileHeaderPromise(header)
    if (!local.fileName.equals(header.fileNameRaw))
      throw badArchive(`gives ${quoted(name)} two different names`)
    members.push({ name, header, dataStart: local.fileDataStart })
  }
  return members.sort((one, other) => one.dataStart - other.dataStart)
}

function overlapping(name: string): Refusal {
  return badArchive(`has overlapping entries at ${quoted(name)}, as an archive bomb does`)
}

/** A tool that reads the archive as a stream must find the same files as its directory lists. */
function checkLayout(bytes: Buffer, members: Member[]): void {
  const checkGap = (gap: Buffer): void => {
    if (gap.includes(LOCAL_HEADER)) throw badArchive('holds an entry that its directory does not list')
  }
  let end = 0
  for (const { name, header, dataStart } of members) {
    if (header.relativeOffsetOfLocalHeader < end) throw overlapping(name)
    checkGap(bytes.subarray(end, header.relativeOffsetOfLocalHeader))
    end = dataStart + header.compressedSize
  }
  checkGap(bytes.subarray(end))
}

async function readMember(bytes: Buffer, { name, header, dataStart }: Member): Promise<Buffer> {
  await breathe()
  const { compressionMethod, compressedSize, uncompressedSize } = header
  if (compressionMethod !== STORED && compressionMethod !== DEFLATED) {
    throw badArchive(`packs ${quoted(name)} by method ${compressionMethod}, and only deflate is read`)
  }
  const packed = bytes.subarray(dataStart, dataStart + compressedSize)
  const data =
    compressionMethod === STORED || packed.length === 0
      ? packed
      : await inflate(packed, { maxOutputLength: uncompressedSize + 1 }).catch(() => null)
  if (data?.length !== uncompressedSize || crc32(data) !== header.crc32) {
    throw badArchive(`is damaged or lies: ${quoted(name)} does not have the size and checksum in its header`)
  }
  return data
}

async function entryOf(bytes: Buffer, member: Member): Promise<Entry> {
  const { name, header } = member
  const size = header.uncompressedSize
  const isLink = ((header.externalFileAttributes >>> 16) & FILE_TYPE.mask) === FILE_TYPE.link
  if (/[\\/]$/.test(name)) return { name, kind: 'folder' }
  if (isLink) {
    return { name, kind: 'link', target: (await readMember(bytes, member)).toString() }
  }
  return { name, kind: 'file', size, read: () => readMember(bytes, member) }
}

export async function listZip(bytes: Buffer): Promise<Entry[]> {
  const members = await listMembers(bytes)
  checkLayout(bytes, members)
  const limit = inflationLimit(bytes.length)
  if (sum(members.map(({ header }) => header.uncompressedSize)) > limit.bytes) throw limit.refusal()
  const entries: Entry[] = []
  for (const member of members) entries.push(await entryOf(bytes, member))
  return entries
}
