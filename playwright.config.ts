import { defineConfig } from '@playwright/test'
import { ensureChromium } from './tools/chromium.mjs'

const STORIES = ['audits.spec.ts', 'due-process.spec.ts']
const LAST = 'every-page.spec.ts'

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/setup.ts',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  // One worker takes these in order. The second changes what the first reads.
  projects: [
    { name: 'site', testMatch: '*.spec.ts', testIgnore: [...STORIES, LAST] },
    { name: 'stories', testMatch: STORIES },
    { name: 'last', testMatch: LAST },
  ],
  forbidOnly: true,
  reporter: 'list',
  use: {
    baseURL: process.env.E2E_URL,
    launchOptions: {
      executablePath: ensureChromium(),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        '--disable-quic',
      ],
    },
  },
})
