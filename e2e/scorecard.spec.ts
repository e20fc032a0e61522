import { expect, test } from '@playwright/test'
import { formatCount, formatPercent } from '../lib/core/text'
import { SCORECARD } from '../lib/scoring/scorecard/rules'
import { dataOf } from './api-data'

const SERVICE = 'api.tidewatch.test'

const extentOf = ({ coverage, ceiling }) =>
  coverage === 1 ? 'all measured' : `${formatPercent(coverage)} measured, ceiling ${formatCount(ceiling)}`
const partsOf = (bar) =>
  bar.locator('[data-part]').evaluateAll((parts) => parts.map(({ dataset }) => dataset.part))

// None of it needs scripts.
test.use({ javaScriptEnabled: false })

test("a service's card is the same on its page, in the API and in data.json", async ({ page, request }) => {
  const { version, subScores, ...figures } = (await dataOf(request, `/services/${SERVICE}`)).agentRank
  const { services } = await (await request.get('/data.json')).json()
  expect(services.find(({ id }) => id === SERVICE).agentRank).toMatchObject(figures)
  const weighted = subScores.reduce((total, { weight, score }) => total + weight * (score ?? 0), 0)
  expect(Math.abs(weighted / 10 - figures.score)).toBeLessThan(0.51)

  await page.goto(`/services/${SERVICE}`)
  await expect(page.locator('a[href="#agentrank"]')).toHaveText(
    `AgentRank${figures.score} / 1,000${extentOf(figures)}`,
  )
  await expect(page.locator('#agentrank dd')).toHaveText([
    String(figures.score),
    formatPercent(figures.coverage),
    formatCount(figures.ceiling),
  ])
  await expect(page.locator('#agentrank [data-signal]')).toContainText(
    subScores.flatMap(({ signals }) =>
      signals.map(({ points, max, finding }) => `${points?.toFixed(1) ?? '—'} / ${max}${finding}`),
    ),
  )
  await expect(page.locator('#agentrank-creativity summary')).toContainText('proxy')
  await page.locator('#agentrank-performance summary').click()
  await page.getByRole('link', { name: 'Evidence for Uptime' }).click()
  await expect(page.locator('#probes:target')).toContainText(`http://${SERVICE}/`)
})

test('the pipeline measures every signal of one service, and each earns it something', async ({
  request,
}) => {
  const { coverage, subScores } = (await dataOf(request, '/services/api.findwell.test')).agentRank
  const earning = subScores.flatMap(({ signals }) => signals).filter(({ points }) => points > 0)
  expect(new Set(earning.map(({ id }) => id))).toEqual(new Set(Object.keys(SCORECARD.signals)))
  expect(coverage).toBe(1)
})

test('what was not measured differs from zero, in words and in pattern', async ({ page, request }) => {
  const [{ id }] = await dataOf(request, '/services?tier=failing&sort=agentRank&order=asc')
  const { subScores } = (await dataOf(request, `/services/${id}`)).agentRank
  const barOf = (isWanted) => page.locator(`#agentrank-${subScores.find(isWanted).id} summary`)
  await page.goto(`/services/${id}`)

  const unmeasured = barOf(({ score }) => score === null)
  await expect(unmeasured).toContainText('not measured')
  expect(await partsOf(unmeasured)).toEqual(['unmeasured'])
  await expect(unmeasured.locator('[data-part]')).toHaveCSS('background-image', /repeating-linear-gradient/)

  const zero = barOf(({ score }) => score === 0)
  await expect(zero.getByText('0', { exact: true })).toBeVisible()
  await expect(zero.locator('[data-part=missed]')).toHaveCSS('background-image', 'none')
  expect(await partsOf(zero)).not.toContain('earned')
})

test('every signal leads to its evidence and its rule', async ({ page, request }) => {
  const { subScores } = (await dataOf(request, `/services/${SERVICE}`)).agentRank
  const signals = subScores.flatMap(({ signals }) => signals)
  await page.goto(`/services/${SERVICE}`)
  const hrefsOf = (name) =>
    page
      .locator(`#agentrank a:text-is("${name}")`)
      .evaluateAll((links) => links.map((link) => link.getAttribute('href')))
  const [evidence, rules] = [await hrefsOf('Evidence'), await hrefsOf('Rule')]
  expect(evidence).toEqual(signals.map(({ evidenceUrl }) => evidenceUrl.replace(/^http:\/\/[^/]+/, '')))

  for (const hrefs of [evidence, rules]) {
    expect(hrefs).toHaveLength(signals.length)
    await page.goto(hrefs[0].split('#')[0])
    const texts = await page.evaluate(
      (ids) => ids.map((id) => document.getElementById(id)?.textContent),
      hrefs.map((href) => href.split('#')[1]),
    )
    expect(texts).toEqual(signals.map(({ label }) => expect.stringContaining(label)))
  }
})

test('the leaderboard is by score, shows each with its coverage, and keeps its filters in the URL', async ({
  page,
  request,
}) => {
  const services = await dataOf(request, '/services?sort=agentRank&limit=500')
  const scores = services.map(({ agentRank }) => agentRank.score)
  expect(scores).toEqual(scores.toSorted((one, other) => other - one))
  expect(services.map(({ agentRank }) => agentRank.rank)).toEqual(
    scores.map((score) => scores.indexOf(score) + 1),
  )
  const expectRows = (expected) =>
    expect(page.locator('tbody tr > :nth-child(4)')).toHaveText(
      expected.map(({ agentRank }) => `${agentRank.score}${extentOf(agentRank)}`),
    )

  await page.goto('/agentrank')
  await expectRows(services.slice(0, 50))
  await page.getByRole('link', { name: 'Next →' }).click()
  await expectRows(services.slice(50, 100))

  await page.getByLabel('Least coverage').selectOption('0.5')
  await page.getByRole('button', { name: 'Search' }).click()
  await page
    .getByRole('navigation', { name: 'Tiers' })
    .getByRole('link', { name: /Reliable/ })
    .click()
  await expect(page).toHaveURL('/agentrank?minCoverage=0.5&tier=reliable')
  const kept = services.filter(({ tier, agentRank }) => tier === 'reliable' && agentRank.coverage >= 0.5)
  expect(kept.length).toBeGreaterThan(0)
  await expectRows(kept.slice(0, 50))
})

test('the history gives each change of tier with its reason', async ({ page, request }) => {
  const history = []
  for (let url = `/api/v1/services/${SERVICE.toUpperCase()}/history?limit=10`; url; ) {
    const response = await request.get(url)
    history.push(...(await response.json()).data)
    url = /<(.+)>; rel="next"/.exec(response.headers().link ?? '')?.[1]
  }
  const { asOf, tier, agentRank } = await dataOf(request, `/services/${SERVICE}`)
  expect(history[0]).toMatchObject({
    asOf,
    tier,
    agentRank: { score: agentRank.score, coverage: agentRank.coverage },
  })
  expect(history.map(({ tierChange }) => tierChange?.from)).toEqual(
    history.map(({ tier }, index) =>
      history[index + 1]?.tier === tier ? undefined : history[index + 1]?.tier,
    ),
  )

  const { run, tierChange } = history.find(({ tierChange }) => tierChange)
  expect(tierChange.reason).toMatch(/^Now met: .*14 counted/)
  await page.goto(`/services/${SERVICE}`)
  const change = page.locator('#changes [data-kind=tier]').first()
  await expect(change).toContainText(`Live to Reliable ${tierChange.reason}`)
  await expect(change.getByRole('link')).toHaveAttribute('href', `/runs/${run}`)
})

test('the methodology page and its JSON are the rules that score', async ({ page, request }) => {
  const response = await request.get('/api/pis/methodology')
  expect(response.headers()['access-control-allow-origin']).toBe('*')
  const rules = await response.json()
  expect(rules).toMatchObject(SCORECARD)

  await page.goto('/methodology')
  const shown = await page.evaluate(() =>
    Object.fromEntries(
      [...document.querySelectorAll('[id^=agentrank]')].map(({ id, textContent }) => [id, textContent]),
    ),
  )
  for (const text of [rules.version, ...Object.values(rules.formula)]) expect(shown.agentrank).toContain(text)
  const missing = (id, texts) => texts.filter((text) => !shown[`agentrank-${id}`].includes(text))
  const subScores = rules.subScores.flatMap(({ id, label, weight, points }) =>
    missing(id, [
      `${label}, ${weight}%`,
      ...Object.entries(points).map(([signal, max]) => `${rules.signals[signal].label} up to ${max}`),
    ]),
  )
  const signals = Object.entries(rules.signals).flatMap(
    ([id, { source, curveText, cannotTell, provenance }]) =>
      missing(id, [source, curveText, cannotTell, provenance]),
  )
  expect([...subScores, ...signals]).toEqual([])
})
