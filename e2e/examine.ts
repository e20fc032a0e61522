// What every page is held to: no errors, no violations of axe, and no overflow on either screen.
import { appendFileSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect } from '@playwright/test'

export const SCREENS = { 'wide and light': [1360, 'light'], 'at 375 px and dark': [375, 'dark'] }

export const [WIDE, NARROW] = Object.keys(SCREENS)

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
