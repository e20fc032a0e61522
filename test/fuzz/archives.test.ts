import { gunzipSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect } from 'vitest'
import { hashContent } from '@/lib/analyser/identity'
import { readUpload } from '@/lib/analyser/intake/upload'
import { packContent, unpackContent } from '@/lib/analyser/pack'
import { asRefusal } from '@/lib/core/errors'
import { tarballOf, under, zipOf } from '../archives'
import { contentOf, FRONTMATTER } from '../skills'
import { fuzz } from './fuzz'
import { mutatedBytes, mutatedText, place } from './mutate-text'
import { expectShape, line, storable } from './shapes'

const FILES = { 'SKILL.md': FRONTMATTER, 'scripts/tidy.sh': 'ls notes\n' }
const mtime = new Date(0)
const OTHERS = [
  { name: 'tidy/latest', type: 'symlink', linkname: 'scripts/tidy.sh', mtime },
  { name: 'tidy/again', type: 'link', linkname: 'tidy/SKILL.md', mtime },
  { name: `tidy/${'é'.repeat(60)}`, type: 'symlink', linkname: 'SKILL.md', mtime },
]
const ZIP = await zipOf(under('tidy', FILES), { 'tidy/latest': 'scripts/tidy.sh' })
const TAR = gunzipSync(await tarballOf(under('tidy', FILES), OTHERS))

const BLOCK = 512
/** Where a header keeps its name, mode, size, type, link and prefix. */
const FIELDS = [0, 100, 124, 156, 157, 345]
const FIELD_VALUES = [
  ...'012345KLNSVxg\0',
  ...['/', '../', '77777777777', '-0000000001', '00000000001', 'zzzzzzzzzzz', '\x80\xff', '\xff'.repeat(12)],
]

/** A header that fails its checksum is never read. */
function withField(tar, [block, offset, value]) {
  const headers = Array.from({ length: tar.length / BLOCK }, (_, at) =>
    tar.subarray(at * BLOCK, (at + 1) * BLOCK),
  ).filter((one) => one.includes('ustar'))
  const header = headers[block % headers.length]
  header.write(value, offset, 'latin1')
  header.fill(' ', 148, 156)
  header.write(
    `${header
      .reduce((sum, byte) => sum + byte)
      .toString(8)
      .padStart(6, '0')}\0`,
    148,
  )
  return tar
}

/** A PAX record overrides a field of the header after it. */
function withRecord([field, value, type]) {
  return tarballOf(under('tidy', FILES), [
    { name: 'tidy/notes.txt', type, linkname: 'SKILL.md', mtime, pax: { [field]: value } },
    ...OTHERS,
  ])
}

const fields = fc.array(fc.tuple(place, fc.constantFrom(...FIELDS), fc.constantFrom(...FIELD_VALUES)), {
  maxLength: 2,
})
const records = fc.tuple(
  fc.constantFrom('path', 'linkpath', 'size'),
  mutatedText(['tidy/a', 'tidy/../../a', '/a', '9', '-512'], ['-', '.5', 'e9']),
  fc.constantFrom('symlink', 'link', 'contiguous-file'),
)
const uploads = fc.oneof(
  mutatedBytes([ZIP, ZIP, TAR, gzipSync(TAR)]),
  fields.map((changes) => changes.reduce(withField, Buffer.from(TAR))),
  records,
)

fuzz(
  'a damaged archive is refused, or gives files that stay inside it and can be stored',
  { cases: uploads, reaches: ['content', 'bad_archive', 'path_escape', 'no_skill'], share: 1.5 },
  async (upload) => {
    const content = await readUpload(Array.isArray(upload) ? await withRecord(upload) : upload).catch(
      asRefusal,
    )
    if (content instanceof Error) {
      expectShape(line(400), content.message)
      return content.code
    }
    for (const path of [
      ...content.files.keys(),
      ...content.links.keys(),
      ...(content.omitted?.keys() ?? []),
    ]) {
      expectShape(storable(1024), path)
      expect(path).not.toMatch(/\\|(?:^|\/)\.{0,2}(?:\/|$)/)
    }
    expect(hashContent(await unpackContent(await packContent(content)))).toBe(hashContent(content))
    return 'content'
  },
)

const names = fc.array(fc.stringMatching(/^[a-zé😀_][\w é-]{0,70}$/u), { minLength: 1, maxLength: 3 })
const folders = fc.dictionary(
  names.map((parts) => `${parts.join('/')}.dat`),
  fc.uint8Array({ maxLength: 600, size: 'max' }),
  { maxKeys: 4 },
)

fuzz(
  'a skill has one hash, as a zip, as a tarball and as it is stored',
  { cases: folders, share: 0.15 },
  async (others) => {
    const files = { ...FILES, ...others }
    for (const archive of [zipOf(files), tarballOf(under('tidy', files))]) {
      const stored = await packContent(await readUpload(await archive))
      expect(hashContent(await unpackContent(stored))).toBe(hashContent(contentOf(files)))
    }
  },
)
