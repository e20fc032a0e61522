import { appendFileSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'

export const SCREENS = { 'wide and light': [1360, 'light'], 'at 375 px and dark': [375, 'dark'] }

export const [WIDE, NARROW] = Object.keys(SCREENS)

export const MARKUP = '<img src=x onerror=alert(1)></script><b>&amp;'
export const marked = (words) => `${words} ${MARKUP}`

/** What a page's scripts throw or log as an error, a blocked script included. A refused request is not one. */
export function errorsOf(page, { mayBeRefused = false } = {}) {
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => {
    const isRefusal = /^Failed to load resource: .* status of 4\d\d/.test(message.text())
    if (message.type() === 'error' && !(mayBeRefused && isRefusal)) errors.push(message.text())
  })
  return errors
}

/** The file that lists the path of every page which has passed `expectAccessibleAndFitting`. */
export const examinedPages = () => join(process.env.E2E_DATA_DIR, 'examined-pages')

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

/** Loads axe once for each document, where its Playwright wrapper would for each check. No page has a frame. */
export async function violationsOn(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${AXE}\n;undefined`)
  return page.evaluate(async () => {
    const options = { resultTypes: ['violations'], rules: { 'document-title': { enabled: false } } }
    const { violations } = await window.axe.run(options)
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)
  })
}

async function examineOn(page, screen) {
  const [width, colorScheme] = SCREENS[screen]
  await page.setViewportSize({ width, height: 900 })
  await page.emulateMedia({ colorScheme })
  const violations = await violationsOn(page)
  expect(violations.map((violation) => `${screen}, ${violation}`)).toEqual([])
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth))
    .toBeLessThanOrEqual(width)
}

/** On both screens. It ends on the one that the page was on. */
export async function expectAccessibleAndFitting(page) {
  // The title streams in behind the page after each link and form, so it is awaited here and not left to axe.
  await expect(page).toHaveTitle(/\S/)
  const isNarrow = page.viewportSize().width === SCREENS[NARROW][0]
  for (const screen of isNarrow ? [WIDE, NARROW] : [NARROW, WIDE]) await examineOn(page, screen)
  appendFileSync(examinedPages(), `${new URL(page.url()).pathname}\n`)
}

let visitors = 0

/** Someone with a browser and an address of their own. */
class Visitor {
  constructor(page) {
    this.page = page
    this.errors = errorsOf(page, { mayBeRefused: true })
  }

  static async arrive(browser, screen) {
    const [width, colorScheme] = SCREENS[screen]
    const extraHTTPHeaders = { 'x-forwarded-for': `10.1.0.${++visitors}` }
    const context = await browser.newContext({
      viewport: { width, height: 900 },
      colorScheme,
      extraHTTPHeaders,
    })
    return new Visitor(await context.newPage())
  }

  get main() {
    return this.page.getByRole('main')
  }

  /** It waits for the page's scripts, without which its forms do nothing. */
  open(path) {
    return this.page.goto(path, { waitUntil: 'networkidle' })
  }

  button(name) {
    return this.main.getByRole('button', { name, exact: true })
  }

  press(name) {
    return this.button(name).click()
  }

  follow(name) {
    return this.main.getByRole('link', { name }).first().click()
  }

  type(label, text) {
    return this.main.getByLabel(label, { exact: true }).fill(text)
  }

  sees(text) {
    return expect(this.main).toContainText(text)
  }

  /** In a region that a screen reader announces. */
  isTold(text) {
    return expect(this.main.locator('[aria-live]').filter({ hasText: text })).toBeVisible()
  }

  /** Connects the sandbox's own wallet, as the first persona whose label has these words. */
  async actAs(words, kind = 'EVM') {
    const choice = this.page.getByLabel('Act as')
    await choice.selectOption(
      await choice.locator('option', { hasText: words }).first().getAttribute('value'),
    )
    await this.press(`Connect Sandbox wallet (${kind})`)
  }

  async signInAs(words) {
    await this.actAs(words)
    await this.press('Sign in with this wallet')
  }

  async read(path) {
    return (await (await this.page.request.get(`/api/v1${path}`)).json()).data
  }
}

/** Makes a file's tests one story, told by these visitors. No page of theirs may err, or take MARKUP as markup. */
export function castOf(screens) {
  const cast = {}
  test.describe.configure({ mode: 'serial' })
  test.beforeAll(async ({ browser }) => {
    for (const [name, screen] of Object.entries(screens)) cast[name] = await Visitor.arrive(browser, screen)
  })
  test.afterEach(async () => {
    for (const { page, errors } of Object.values(cast)) {
      expect(errors).toEqual([])
      await expect(page.locator('img[src=x], main b')).toHaveCount(0)
    }
  })
  test.afterAll(() => Promise.all(Object.values(cast).map(({ page }) => page.context().close())))
  return cast
}
