import { expect, test } from '@playwright/test'
import { dataOf } from './api-data'
import { errorsOf, SCREENS } from './examine'

export const MARKUP = '<img src=x onerror=alert(1)></script><b>&amp;'
export const marked = (words) => `${words} ${MARKUP}`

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

  read(path) {
    return dataOf(this.page.request, path)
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
