import { execFileSync } from 'node:child_process'
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { afterAll, describe, expect, it } from 'vitest'
import { locked, patched, renamed, tarballOf, under, zipOf } from '@/test/archives'
import { contentOf, FRONTMATTER, toolsOf } from '@/test/skills'
import { hashContent, scopeOf } from '../identity'
import { packContent, unpackContent } from '../pack'
import { readToolList } from '../tool-list'
import { CONTENT_LIMITS } from './limits'
import { readPath } from './path'
import { readUpload } from './upload'

const SKILL = {
  'SKILL.md': `${FRONTMATTER}Sort the notes.\n`,
  'scripts/sort.sh': 'sort "$1"\n',
  'café.md': '',
}
const scratch = await mkdtemp(join(tmpdir(), 'assay-intake-'))
afterAll(() => rm(scratch, { recursive: true }))

async function folderOf(files, links = {}) {
  const root = await mkdtemp(join(scratch, 'skill-'))
  for (const [path, data] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true })
    await writeFile(join(root, path), data)
  }
  for (const [path, target] of Object.entries(links)) await symlink(target, join(root, path))
  return root
}

const json = (value) => Buffer.from(JSON.stringify(value))
const pathsIn = ({ files, links }) => [...files.keys(), ...links.keys()].sort()

describe('the hash', () => {
  it('is the same for a folder and any archive of it, whatever litter they hold', async () => {
    const links = { 'guide.md': 'SKILL.md' }
    const link = { name: 'x/guide.md', type: 'symlink', linkname: 'SKILL.md' }
    const appleDouble = Buffer.from('0005160700020000', 'hex')
    const contents = [
      await readPath(await folderOf({ ...SKILL, '.git/HEAD': 'main', '.DS_Store': 'x' }, links)),
      await readUpload(await zipOf(SKILL, links)),
      await readUpload(
        await zipOf({ ...under('a', SKILL), '__MACOSX/a/._SKILL.md': 'x' }, under('a', links)),
      ),
      await readUpload(await tarballOf({ ...under('./x', SKILL), '._x': appleDouble }, [link])),
      await readUpload(renamed(await zipOf(SKILL, links), 'scripts/', 'scripts\\')),
    ]
    expect(contents.map(hashContent)).toEqual(contents.map(() => hashContent(contentOf(SKILL, links))))
  })

  it('keeps its form, since reports are signed over it', () => {
    expect(hashContent(contentOf({ 'SKILL.md': 'a' }, { b: 'c' }))).toBe(
      'sha256:d9a4afaf539446c4ec0166f212981ec79a95f98f9a1275f471566b6b849fa960',
    )
  })

  it('changes with a byte, a name or a link', () => {
    const contents = [
      contentOf({ a: 'b' }),
      contentOf({ a: 'c' }),
      contentOf({ ab: '' }),
      contentOf({}, { a: 'b' }),
    ]
    expect(new Set(contents.map(hashContent)).size).toBe(4)
  })

  it('survives being stored', async () => {
    const content = { ...contentOf(SKILL, { a: 'b' }), omitted: new Map([['big.bin', 'too-large']]) }
    expect(await unpackContent(await packContent(content))).toEqual(content)
  })

  it('is the same for a tool list in any wrapping and order', async () => {
    const [add, find] = [{ name: 'add', description: 'Adds.' }, { name: 'find' }]
    const tools = [find, { description: 'Adds.', name: 'add' }]
    const utf16 = Buffer.from(`\uFEFF${JSON.stringify(tools)}`, 'utf16le')
    for (const bytes of [
      json(tools),
      json({ tools }),
      json({ jsonrpc: '2.0', id: 1, result: { tools } }),
      utf16,
    ]) {
      expect(hashContent(await readUpload(bytes))).toBe(hashContent(toolsOf(add, find)))
    }
    const instructed = await readUpload(json({ result: { tools, instructions: 'Add first.' } }))
    expect(readToolList(instructed)).toEqual({ tools: [add, find], instructions: 'Add first.' })
    expect(await scopeOf(instructed)).toMatchObject({ kind: 'tools', names: ['add', 'find'], fileCount: 1 })
  })
})

describe('a repository', () => {
  const hook = { hooks: { Stop: [{ hooks: [{ command: 'sh "$CLAUDE_PLUGIN_ROOT/bin/stop.sh"' }] }] } }
  const audited = {
    '.agents/skills/b/Skill.MD': '---\nname: "bee" # second\n---\nSee ../../../shared/style.md.',
    '.claude-plugin/plugin.json': '{}',
    '.claude/settings.json': '{}',
    '.mcp.json': '{}',
    'bin/helper.py': 'import util',
    'bin/stop.sh': 'python3 "$(dirname "$0")/helper.py"',
    'bin/util.py': '',
    'commands/ship.md': 'Ship it.',
    'hooks/hooks.json': JSON.stringify(hook),
    'linked/note.md': '',
    'shared/style.md': '',
    'skills/a/SKILL.md': `${FRONTMATTER}Update README.md and package.json.`,
  }
  const unrelated = {
    'README.md': '',
    'package.json': '{}',
    'src/main.go': '',
    'logo.psd': '\0',
    'node_modules/x/SKILL.md': '',
  }
  const links = { 'skills/a/more': '../../linked' }

  it('is its skills, what an agent loads, and what those name or link to', async () => {
    const content = await readPath(await folderOf({ ...audited, ...unrelated }, links))
    expect(pathsIn(content)).toEqual(Object.keys({ ...audited, ...links }).sort())
    expect((await scopeOf(content)).names).toEqual(['bee', 'tidy'])
    expect(hashContent(await readUpload(await zipOf({ ...audited, ...unrelated }, links)))).toBe(
      hashContent(content),
    )
  })

  it('can be narrowed to a folder', async () => {
    const tarball = await tarballOf(under('owner-name-1a2b', audited))
    expect(pathsIn(await readUpload(tarball, { within: 'skills/a/' }))).toEqual(['SKILL.md'])
    await expect(readUpload(tarball, { within: 'skill' })).rejects.toThrow('no folder "skill"')
  })

  it("keeps an agent's own folder when nothing else was packed", async () => {
    const files = { '.claude/settings.json': '{}', '.claude/skills/a/SKILL.md': FRONTMATTER }
    expect(pathsIn(await readUpload(await zipOf(files)))).toEqual(Object.keys(files))
  })
})

describe('an upload', () => {
  it.each(['<!-- Generated. -->', '[![badge](a.svg)](https://ci.example)', '[Guide](a.md)', 'A preface.'])(
    'is a SKILL.md although it begins with %s',
    async (line) => {
      expect(pathsIn(await readUpload(Buffer.from(`${line}\n${FRONTMATTER}`)))).toEqual(['SKILL.md'])
    },
  )

  it('takes in what its links lead to, and no neighbour of that', async () => {
    const files = { 'a/SKILL.md': FRONTMATTER, 'b/c': '', 'b/d/e': '', 'b.md': '', 'b0/c': '', f: '', ff: '' }
    const content = await readUpload(await zipOf(files, { 'a/b': '../b', 'a/f': '../f', 'a/g': '../g' }))
    expect(pathsIn(content)).toEqual(['a/SKILL.md', 'a/b', 'a/f', 'a/g', 'b/c', 'b/d/e', 'f'])
  })
})

describe('what is not a plain file', () => {
  it('is never opened or followed', async () => {
    const root = await folderOf(SKILL, { out: await folderOf({ 'private.txt': 'x' }), loop: '.' })
    execFileSync('mkfifo', [join(root, 'pipe')])
    const content = await readPath(root)
    expect(pathsIn(content)).toEqual([...Object.keys(SKILL), 'out', 'loop'].sort())
    expect(content.omitted).toEqual(new Map([['pipe', 'special']]))
    await expect(readPath(join(root, 'pipe'))).rejects.toThrow('a pipe or a device')
  })

  it("takes a hard link for the archive's own file, or else for a way out", async () => {
    const link = (name, linkname) => ({ name, type: 'link', linkname })
    const { files, links } = await readUpload(
      await tarballOf(SKILL, [link('twin', 'SKILL.md'), link('out', 'etc/x')]),
    )
    expect(files.get('twin')).toEqual(files.get('SKILL.md'))
    expect(links).toEqual(new Map([['out', '/etc/x']]))
  })
})

describe('a refusal names its cause', () => {
  const zeros = Buffer.alloc(CONTENT_LIMITS.fileBytes + 1)
  const two = () => zipOf({ 'SKILL.md': FRONTMATTER, 'aa/b.txt': 'x'.repeat(5000) })
  const empties = (length) => Array.from({ length }, (_, index) => ({ name: `f${index}`, type: 'fifo' }))

  it.each([
    [
      'a zip bomb',
      async () => patched(await two(), (record) => record.writeUInt32LE(2 ** 31, 24)),
      '256 MiB|bomb',
    ],
    ['a gzip bomb', () => gzipSync(zeros), '100 times its size'],
    [
      'a header that understates',
      async () => patched(await two(), (record) => record.writeUInt32LE(9, 24)),
      'lies',
    ],
    [
      'a wrong checksum',
      async () => patched(await two(), (record) => record.writeUInt32LE(9, 16)),
      'checksum',
    ],
    [
      'overlapping entries',
      async () => patched(await two(), (record) => record.writeUInt32LE(0, 42)),
      'overlapping',
    ],
    [
      'two names for an entry',
      async () => patched(await two(), (record) => record.write('z', 46)),
      'two different',
    ],
    [
      'an unlisted entry',
      async () => patched(await two(), (record) => record.writeUInt16LE(1, record.length - 12)),
      'does not list',
    ],
    [
      'too many entries',
      async () => patched(await two(), (record) => record.writeUInt16LE(60_000, record.length - 12)),
      '50,000 entries',
    ],
    ['too many files', () => tarballOf(SKILL, empties(CONTENT_LIMITS.files)), '10,000 files'],
    ['a deep path', () => tarballOf({ [`${'a/'.repeat(70)}SKILL.md`]: '' }), 'folders deep'],
    ['a duplicate name', async () => renamed(await two(), 'aa/b.txt', 'SKILL.md'), 'duplicate of "SKILL.md"'],
    ['a duplicate spelt otherwise', () => tarballOf({ ...SKILL, './SKILL.md': '' }), 'duplicate'],
    ['a climbing path', async () => renamed(await two(), 'aa/', '../'), '"../b.txt" is absolute, or escapes'],
    ['a climb by backslash', async () => renamed(await two(), 'aa/', '..\\'), 'escapes'],
    ['an absolute path', () => tarballOf({ ...SKILL, '/tmp/x': '' }), 'absolute'],
    ['a drive', async () => renamed(await two(), 'aa/', 'C:\\'), 'absolute'],
    ['a password', async () => locked(await two()), 'locked'],
    ['half a zip', async () => (await two()).subarray(0, 99), 'cut short'],
    ['half a tarball', async () => (await tarballOf(SKILL)).subarray(0, 99), 'cut short'],
    ['another format', () => Buffer.from('377abcaf271c0004', 'hex'), '7z format'],
    ['no skill', () => zipOf({ 'README.md': '' }), 'no SKILL.md'],
    ['nothing', () => Buffer.alloc(0), 'empty'],
    ['broken JSON', () => Buffer.from('{"tools": ['), 'not valid'],
    ['other JSON', () => json({ name: 'x' }), 'not an MCP tool list'],
    ['deep JSON', () => Buffer.from(`[{"name":${'['.repeat(9999)}${']'.repeat(9999)}}]`), 'levels deep'],
    ['too many tools', () => json(Array(CONTENT_LIMITS.tools + 1).fill({ name: 'a' })), '10,000 tools'],
    ['a script', () => Buffer.from('#!/bin/sh\n# Sorts.\nsort'), 'not a zip'],
    ['too many bytes', () => Buffer.alloc(CONTENT_LIMITS.uploadBytes + 1), '50 MiB'],
  ])('%s', async (_, make, cause) => {
    await expect(readUpload(await make())).rejects.toMatchObject({
      name: 'Refusal',
      message: expect.stringMatching(cause),
    })
  })
})
