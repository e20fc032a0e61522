import { execFileSync } from 'node:child_process'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import express from 'express'
import { describe, expect, it, onTestFinished } from 'vitest'
import { analyse } from '@/lib/analyser/analyse'
import { readUpload } from '@/lib/analyser/intake/upload'
import { toolListContent } from '@/lib/analyser/tool-list'
import { temporaryFolder } from '@/test/clean-up'
import { serviceAt } from '../catalogue'
import { Clock } from '../clock'
import { listenOnLoopback, loopbackFetch } from '../hosting/loopback'
import { listTools } from '../mcp/tool-handlers'
import { github } from './routes'

const folder = await temporaryFolder()

async function open(pushes) {
  const { port, close } = await listenOnLoopback(express().use(github(new Clock(), join(folder, pushes))))
  onTestFinished(close)
  const fetch = loopbackFetch(() => port)
  return (name) => {
    const get = (path, init) => fetch(`http://api.github.test/repos/${name}${path}`, init)
    return {
      get,
      json: async (path) => (await get(path)).json(),
      sha: async (ref) =>
        (await get(`/commits/${ref}`, { headers: { accept: 'application/vnd.github.sha' } })).text(),
      tarball: async (ref) => Buffer.from(await (await get(`/tarball/${ref}`)).arrayBuffer()),
      push: (isChanged) =>
        fetch('http://author.test/push', {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify({ repository: `github.com/${name}`, isChanged }),
        }),
    }
  }
}

describe("GitHub's API", () => {
  it('names a repository and its commit, however either is asked for', async () => {
    const { json, sha } = (await open('names'))('Quillhaven/Cite-Sources')
    expect(await json('')).toMatchObject({ full_name: 'quillhaven/cite-sources', default_branch: 'main' })
    const { sha: head } = await json('/commits/main')
    expect(head).toMatch(/^[\da-f]{40}$/)
    for (const ref of ['HEAD', 'heads/main', 'release/1.0', 'release%2F1.0', 'tags/v1.0.0', head.slice(0, 7)])
      expect(await sha(ref), ref).toBe(head)
    expect(await json('/git/matching-refs/heads/rel')).toMatchObject([
      { ref: 'refs/heads/release/1.0', object: { sha: head } },
    ])
  })

  it.each([
    ['nobody/nothing', '', 404],
    ['quillhaven/cite-sources', '/commits/v1.1.0', 422],
    ['quillhaven/cite-sources', '/branches/v1.0.0', 404],
    ['quillhaven/cite-sources', '/compare/main...draft', 404],
    ['quillhaven/cite-sources', '/tarball/draft', 404],
  ])('has no %s%s', async (name, path, status) => {
    expect((await (await open('absent'))(name).get(path)).status).toBe(status)
  })

  it('redirects to a tarball that tar and git take for one of git archive', async () => {
    const { get, sha, tarball } = (await open('tarball'))('pebblesoft/shrink-images')
    expect((await get('/tarball/main', { redirect: 'manual' })).headers.get('location')).toBe(
      'http://codeload.github.test/pebblesoft/shrink-images/legacy.tar.gz/refs/heads/main',
    )
    const [head, input] = [await sha('main'), gunzipSync(await tarball('main'))]
    const run = (command, args, input) => execFileSync(command, args, { input, encoding: 'utf8' }).trim()
    // git reads the first two blocks and hangs up.
    expect(run('git', ['get-tar-commit-id'], input.subarray(0, 1024))).toBe(head)
    expect(run('tar', ['-tf', '-'], input).split('\n')).toEqual(
      ['', 'SKILL.md', 'bin/', 'bin/shrink'].map(
        (path) => `pebblesoft-shrink-images-${head.slice(0, 7)}/${path}`,
      ),
    )
  })

  it('lists the tree that git makes of the tarball', async () => {
    const { json, tarball } = (await open('tree'))('harbourlight/team-skills')
    const cwd = mkdtempSync(join(folder, 'checkout-'))
    const script =
      'tar -xzf - --strip-components 1 && git init -q && git add -f . && git ls-tree -rt $(git write-tree)'
    // Without the settings of whatever repository or hook runs the tests.
    const env = { PATH: process.env.PATH }
    const listed = execFileSync('sh', ['-c', script], {
      cwd,
      env,
      input: await tarball('main'),
      stdio: 'pipe',
    })
    const { tree } = await json('/git/trees/main?recursive=1')
    expect(tree.map(({ mode, type, sha, path }) => `${mode} ${type} ${sha}\t${path}\n`).join('')).toBe(
      String(listed),
    )
  })

  it('keeps a push and its revert as two commits, over a restart', async () => {
    const before = (await open('pushes'))('nightjar-tools/inbox-triage')
    const first = await before.sha('main')
    for (const isChanged of [true, true, false]) await before.push(isChanged)

    const { json, sha } = (await open('pushes'))('nightjar-tools/inbox-triage')
    expect(await json(`/compare/${first}...main`)).toMatchObject({ status: 'ahead', ahead_by: 2, files: [] })
    expect(await json(`/compare/main...${first}`)).toMatchObject({ status: 'behind', behind_by: 2 })
    expect(await json('/commits/v1.1.0')).toMatchObject({
      parents: [{ sha: first }],
      files: [
        { filename: 'SKILL.md', status: 'modified' },
        { filename: 'scripts/warm-cache.sh', status: 'removed' },
      ],
    })
    expect((await json('/branches')).map(({ commit }) => commit.sha)).toEqual([await sha('main'), first])
  })
})

describe('an audit', () => {
  const rulesIn = ({ findings }) => findings.map(({ rule }) => rule)

  it.each([
    ['quillhaven/cite-sources', 'clear', []],
    ['saltmarsh-labs/tide-charts', 'minor', ['download-and-run']],
    ['brackenworks/release-notes', 'serious', ['instruction-override', 'dependency']],
    ['nightjar-tools/inbox-triage', 'critical', expect.arrayContaining(['exfiltration', 'concealment'])],
    ['harbourlight/team-skills', 'minor', ['dependency']],
    ['pebblesoft/shrink-images', 'incomplete', []],
  ])('of %s is %s, and clear once its change is pushed', async (name, verdict, rules) => {
    const { tarball, push } = (await open('audits'))(name)
    const audit = async () => analyse(await readUpload(await tarball('main')))
    const first = await audit()
    expect([first.verdict, rulesIn(first)]).toEqual([verdict, rules])
    await push(true)
    const second = await audit()
    expect(second).toMatchObject({ verdict: 'clear', findings: [], format: [] })
    expect(second.contentHash).not.toBe(first.contentHash)
  })

  it.each([
    ['abiotter.test', 9, 'clear', []],
    ['abiotter.test', 10, 'critical', expect.arrayContaining(['exfiltration'])],
    ['graphgrebe.test', 0, 'minor', ['false-annotation']],
    ['citecondor.test', 6, 'clear', []],
  ])('of the tools of %s on night %i is %s', async (host, night, verdict, rules) => {
    const analysis = await analyse(toolListContent(listTools(serviceAt(host), night)))
    expect([analysis.verdict, rulesIn(analysis)]).toEqual([verdict, rules])
  })
})
