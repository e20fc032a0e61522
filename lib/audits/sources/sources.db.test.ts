import { describe, expect, it, onTestFinished } from 'vitest'
import { hashContent } from '@/lib/analyser/identity'
import { HOUR_MS } from '@/lib/core/time'
import { HttpClient } from '@/lib/net/client'
import { tarballOf, under } from '@/test/archives'
import { issueTestAudit, TEST_PAYMENT, TEST_REPOSITORY } from '@/test/database-audits'
import { BUREAU_URL, openBureau } from '@/test/database-bureau'
import { Site } from '@/test/database-site'
import { nightOf } from '@/test/database-world'
import { Github } from '@/test/github'
import { contentOf, FRONTMATTER, toolsOf } from '@/test/skills'
import { loadContent, storeContent } from '../contents'
import { workOnAudits } from '../jobs'
import { REAUDIT_LIMITS } from '../reaudit'
import { findReport } from '../stored'
import { watchSources } from '../watch'
import { readGithubAddress } from './github/address'
import { MOST_FETCHED_ALONE } from './github/folder'
import { pinGithub, pinServer, pinUpload } from './pin'

const HOME = 'https://github.com/Acme/Skills'
const version = (text, more = {}) => ({ 'skills/tidy/SKILL.md': `${FRONTMATTER}${text}\n`, ...more })
const refusalOf = (attempt) =>
  attempt.then(
    () => 'accepted',
    ({ status, code, message }) => `${status} ${code} ${message}`,
  )

async function openGithub(env = {}) {
  const [github, bureau] = [
    await Github.open(),
    await openBureau({ ASSAY_SOURCES: 'github', ASSAY_GITHUB_TOKEN: 'ours', ...env }),
  ]
  bureau.http = new HttpClient({ ...bureau.config, sandboxPort: github.port })
  onTestFinished(() => bureau.http.close())
  const commission = async (pasted = HOME) => {
    const { source, contentHash } = await pinGithub(bureau, pasted)
    return issueTestAudit(bureau, await loadContent(bureau.db, contentHash), { source })
  }
  return { github, bureau, commission, pin: (pasted) => pinGithub(bureau, pasted) }
}

/** An indexed endpoint, with what one more night's probe made of it. */
async function probed({ db, now }, href, verdict, content?) {
  const { host } = new URL(href)
  const where = { protocol_href: { protocol: 'mcp', href } }
  const create = { protocol: 'mcp', href, url: href, host, serviceId: host, firstSeenAt: now() }
  const { id: endpointId } = await db.endpoint.upsert({ where, create, update: {} })
  const toolsHash = content && (await storeContent(db, content, now()))
  if (toolsHash)
    await db.observation.createMany({ data: { hash: toolsHash, body: { toolsHash } }, skipDuplicates: true })
  const asOf = nightOf(await db.run.count())
  const { id: runId } = await db.run.create({ data: { asOf, backdated: false, driver: 'test' } })
  const blank = { reason: 'ok', detail: '', excerpt: '', curl: '', probedAt: now() }
  await db.probe.create({ data: { ...blank, endpointId, runId, verdict, observationHash: toolsHash } })
  return endpointId
}

const toolsNamed = (name) => toolsOf({ name, description: 'Finds books.', inputSchema: { type: 'object' } })

describe('a GitHub address', () => {
  it.each([
    ['acme/skills', ''],
    [' <https://www.github.com/Acme/Skills.git/> ', ''],
    ['git@github.com:acme/skills.git', ''],
    ['ssh://git@github.com/acme/skills', ''],
    [`${HOME}/issues/4`, ''],
    [`${HOME}?tab=readme-ov-file#install`, ''],
    ['acme/skills/skills/tidy', 'HEAD/skills/tidy'],
    [`${HOME}/tree/v1.x`, 'v1.x'],
    [`${HOME}/tree/fix%2Fa/my%20skill/100%/`, 'fix/a/my skill/100%'],
    [`${HOME}/blob/main/skills/tidy/SKILL.md?plain=1#L3`, 'main/skills/tidy'],
    [`${HOME}/blob/main/skills/tidy`, 'main/skills/tidy'],
    ['https://raw.githubusercontent.com/acme/skills/refs/heads/main/tree/skill.md', 'refs/heads/main/tree'],
    [`${HOME}/commit/0123abc`, '0123abc'],
    [`${HOME}/releases/tag/v1`, 'v1'],
    [`${HOME}/archive/refs/tags/v1.0.tar.gz`, 'refs/tags/v1.0'],
  ])('is read from %s', (pasted, place) => {
    const { repository, segments } = readGithubAddress(pasted)
    expect([repository, segments.join('/')]).toEqual([TEST_REPOSITORY, place])
  })

  it.each([
    '',
    'https://gitlab.example/acme/skills',
    `${HOME}/tree/%2e%2e/x`,
    `${HOME}/tree/main/a%00`,
    `${HOME}/pull/7`,
  ])('is refused as %s', (pasted) => expect(() => readGithubAddress(pasted)).toThrow(/Give|must have no/))
})

describe('a repository', () => {
  it('is pinned only at its own branches, tags and commits, and the token stays with the API', async () => {
    const { github, bureau, pin } = await openGithub()
    const old = await github.push(version('One.'))
    const head = await github.push(version('Two.'))
    const inner = await github.push(version('Three.'), { ref: 'refs/heads/fix/sort' })
    const side = await github.push(version('Four.'), { ref: 'refs/heads/fix/sort' })
    const tag = await github.push(version('Five.'), { ref: 'refs/tags/v1' })
    const fork = await github.push(version('Six.'), { ref: 'refs/pull/7/head' })

    const pinned = await pin(`${HOME}/blob/main/skills/tidy/SKILL.md`)
    expect(pinned).toMatchObject({
      source: { kind: 'github', repository: TEST_REPOSITORY, path: 'skills/tidy', ref: null, commit: head },
      scope: { names: ['tidy'], fileCount: 1 },
      contentHash: hashContent(contentOf({ 'SKILL.md': `${FRONTMATTER}Two.\n` })),
    })
    expect(hashContent(await loadContent(bureau.db, pinned.contentHash))).toBe(pinned.contentHash)
    for (const [place, ref, commit] of [
      ['fix/sort', 'fix/sort', side],
      ['v1', 'v1', tag],
      [head, null, head],
      [old.slice(0, 8), old, old],
      [inner, inner, inner],
      [tag, tag, tag],
    ])
      expect((await pin(`${HOME}/tree/${place}/skills`)).source).toMatchObject({
        ref,
        commit,
        path: 'skills',
      })

    expect(await refusalOf(pin(`${HOME}/tree/${fork}`))).toMatch(/^422 foreign_commit/)
    for (const place of ['refs/pull/7/head', 'pull/7/head', 'mallory:main', `main-1-g${fork}`, 'fix', 'v'])
      expect(await refusalOf(pin(`${HOME}/tree/${place}`))).toMatch(/^404 ref_not_found/)
    const tokens = new Set(github.requests.map(({ host, headers }) => `${host} ${headers.authorization}`))
    expect([...tokens]).toEqual(['api.github.test Bearer ours', 'codeload.github.test undefined'])
  })

  it('is refused with the cause, and an outage says to try again', async () => {
    const { github, bureau, pin } = await openGithub()
    expect(await refusalOf(pin(HOME))).toMatch(/^422 repository_empty/)
    await github.push(version('One.', { 'docs/a.md': '' }))
    expect(await refusalOf(pin('acme/other'))).toMatch(/^404 repository_not_found/)
    expect(await refusalOf(pin(`${HOME}/tree/main/nowhere`))).toMatch(/^404 no_such_folder/)
    expect(await refusalOf(pin(`${HOME}/tree/main/docs`))).toMatch(/^422 no_skill/)
    github.isPrivate = true
    expect(await refusalOf(pin(HOME))).toMatch(/^404 repository_not_found/)

    const reset = String(bureau.now().getTime() / 1000 + 600)
    for (const [trouble, words] of [
      [
        { status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset } },
        'rate limit. Try again in 10 minutes',
      ],
      [
        { status: 403, body: { message: 'You have exceeded a secondary rate limit.' } },
        'rate limit. Try again in a minute',
      ],
      [{ status: 502 }, 'HTTP 502. Try again'],
      [{ status: 401 }, 'token. Try again'],
      [{ body: '<html>' }, 'could not read. Try again'],
      [(response) => response.destroy(), 'could not reach GitHub'],
    ]) {
      github.trouble = trouble
      expect(await refusalOf(pin(HOME))).toMatch(new RegExp(`^503 github_unavailable .*${words}`))
    }
    expect(await bureau.db.content.count()).toBe(0)
  })

  it('is read as committed, whatever its tarball leaves out or rewrites', async () => {
    const { github, bureau, pin } = await openGithub()
    const files = version('One.', { 'skills/tidy/run.sh': 'echo $Format:%h$', 'skills/tidy/more.sh': 'ls' })
    await github.push(files, {
      exported: {
        'skills/tidy/SKILL.md': null,
        'skills/tidy/more.sh': null,
        'skills/tidy/run.sh': 'echo 0123abc',
      },
    })
    expect((await pin(HOME)).contentHash).toBe(hashContent(contentOf(files)))

    const many = Array.from({ length: MOST_FETCHED_ALONE + 1 }, (_, index) => `skills/tidy/${index + 100}.md`)
    const each = (value) => Object.fromEntries(many.map((path) => [path, value]))
    await github.push(version('Two.', each('Text.')), {
      exported: each(null),
      submodules: ['skills/tidy/vendor', 'site'],
    })
    const { omitted } = await loadContent(bureau.db, (await pin(HOME)).contentHash)
    expect([...omitted.keys()]).toEqual([many.at(-1), 'skills/tidy/vendor'])
  })
})

it('pins an upload with no publisher', async () => {
  const pinned = await pinUpload(await openBureau(), await tarballOf(under('acme', version('One.'))))
  expect([pinned.source, pinned.contentHash]).toEqual([
    { kind: 'upload' },
    hashContent(contentOf(version('One.'))),
  ])
})

it("pins and watches an MCP server's last confirmed list, or says why there is none", async () => {
  const bureau = await openBureau()
  const url = 'https://books.test/mcp'
  const endpointId = await probed(bureau, url, 'confirmed', toolsNamed('find'))
  await probed(bureau, url, 'down')
  await probed(bureau, 'https://books.test/staff', 'gated')
  await probed(bureau, 'https://dead.test/mcp', 'down')
  const source = { kind: 'mcp', service: 'books.test', endpointId, url }
  for (const pasted of [
    url,
    'books.test/mcp/',
    'Books.test',
    `${BUREAU_URL}/services/books.test`,
    `${BUREAU_URL}/endpoints/${endpointId}`,
  ])
    expect(await pinServer(bureau, pasted)).toMatchObject({ source, scope: { names: ['find'] } })

  await probed(bureau, 'https://books.test/v2', 'confirmed', toolsNamed('search'))
  for (const [pasted, refusal] of [
    ['books.test', /^422 server_ambiguous .*\/mcp, .*\/v2/],
    ['books.test/staff', /^422 server_gated/],
    ['dead.test', /^422 server_unconfirmed/],
    ['books.test/else', /^404 server_not_indexed .*\/mcp/],
    ['unknown.test', /^404 server_not_indexed/],
    ['not a url', /^422 invalid_source/],
  ])
    expect(await refusalOf(pinServer(bureau, pasted))).toMatch(refusal)

  await issueTestAudit(bureau, toolsNamed('find'), { source })
  bureau.wait({ days: 1 })
  expect(await watchSources(bureau)).toBe(0)
  await probed(bureau, url, 'confirmed', toolsNamed('seek'))
  bureau.wait({ days: 1 })
  expect(await watchSources(bureau)).toBe(1)
})

describe('the watch', () => {
  it('audits changed content daily for a year, and fetches each commit once', async () => {
    const { github, bureau, commission } = await openGithub()
    const nextDay = (watcher = bureau) => {
      bureau.wait({ days: 1 })
      return watchSources(watcher)
    }
    await github.push(version('One.'))
    const first = await commission()
    await github.push(version('One.', { 'CHANGES.md': 'Nothing of the skill.' }))
    expect([await nextDay(), await nextDay(), github.downloads]).toEqual([0, 0, 2])

    const commit = await github.push(version('Two.'))
    expect(await watchSources(bureau)).toBe(0)
    expect(await nextDay({ ...bureau, config: { ...bureau.config, sources: [] } })).toBe(0)
    github.isPrivate = true
    expect(await nextDay()).toBe(0)
    Object.assign(github, { isPrivate: false, trouble: { status: 500 } })
    expect(await nextDay()).toBe(0)
    github.trouble = null
    bureau.wait({ ms: HOUR_MS })
    expect((await Promise.all([watchSources(bureau), watchSources(bureau)])).sort()).toEqual([0, 1])
    await workOnAudits(bureau)
    const { report } = await findReport(bureau.db, first + 1)
    expect(report).toMatchObject({
      cause: 'change',
      paidBy: TEST_PAYMENT,
      source: { commit },
      supersedes: { id: first },
    })

    await github.push(version('Three.'))
    bureau.wait({ days: 360 })
    expect(await nextDay()).toBe(0)
  })

  it.each(['acme/skills', 'Heir/skills'])(
    'queues a change of %s again after its job has failed',
    async (name) => {
      const { github, bureau, commission } = await openGithub()
      await github.push(version('One.'))
      const first = await commission()
      if (name !== 'acme/skills') Object.assign(github, { formerName: 'acme/skills', name })
      const commit = await github.push(version('Two.'))
      for (let day = 0; day < 2; day++) {
        await bureau.db.auditJob.updateMany({ where: { state: 'queued' }, data: { state: 'failed' } })
        bureau.wait({ days: 1 })
        expect(await watchSources(bureau)).toBe(1)
      }
      await workOnAudits(bureau)
      const { report } = await findReport(bureau.db, first + 1)
      expect(report).toMatchObject({ paidBy: TEST_PAYMENT, source: { commit } })
    },
  )

  it('follows a rename, and puts nothing new under the old name', async () => {
    const { github, bureau, commission, pin } = await openGithub()
    await github.push(version('One.'))
    await commission()
    const { watchedUntil } = await bureau.db.dossier.findFirst()
    Object.assign(github, { formerName: 'acme/skills', name: 'Heir/skills' })
    await github.push(version('Two.'))
    expect((await pin(HOME)).source.repository).toBe('github.com/heir/skills')
    bureau.wait({ days: 1 })
    await watchSources(bureau)
    await workOnAudits(bureau)
    expect(await bureau.db.dossier.findMany({ orderBy: { id: 'asc' } })).toMatchObject([
      { subject: TEST_REPOSITORY, latestId: 1, watchedUntil: null },
      { subject: 'github.com/heir/skills', latestId: 2, watchedUntil },
    ])
  })
})

it('gives a verified author one free audit of each change, at once and within limits', async () => {
  const { github, bureau, commission } = await openGithub()
  const site = new Site(bureau)
  await github.push(version('One.'))
  const id = await commission()
  const route = `/api/v1/audits/${id}/reaudits`
  const author = await site.owner(TEST_REPOSITORY)
  const press = (as = author) => site.call(`POST ${route}`, { as, body: {} })
  expect(await press(null)).toMatchObject({ status: 401 })
  expect(await press(await site.owner('github.com/other/skills'))).toMatchObject({
    status: 403,
    code: 'not_owner',
  })
  expect(await press()).toMatchObject({ status: 409, code: 'unchanged', auditId: id })
  expect(await site.call(`GET ${route}`)).toMatchObject({ status: 404, code: 'no_reaudit' })

  await github.push(version('Two.'))
  for (const answer of await Promise.all([press(), press()]))
    expect(answer).toMatchObject({ status: 202, data: { state: 'queued', auditId: null } })
  expect(await workOnAudits(bureau)).toBe(1)
  const { data } = await site.call(`GET ${route}`)
  expect(data.state).toBe('done')
  expect(await findReport(bureau.db, data.auditId)).toMatchObject({
    publishAt: bureau.now(),
    report: { cause: 'author', paidBy: TEST_PAYMENT, supersedes: { id } },
  })

  for (let made = 1; made <= REAUDIT_LIMITS.auditsPerDay; made++) {
    await github.push(version(`Version ${made}.`))
    expect((await press()).status).toBe(made < REAUDIT_LIMITS.auditsPerDay ? 202 : 429)
    await workOnAudits(bureau)
  }
})
