import { expect, test } from '@playwright/test'
import { latestNight, MINUTE_MS } from '../lib/core/time'
import { keepClearOfNightlyRun } from '../test/time-of-day'

const RUN_MINUTES = 2

async function publishedAsOf() {
  const { asOf } = await (await fetch(`${process.env.E2E_URL}/api/health`)).json()
  return Date.parse(asOf)
}

/** For a file that takes up to this long, and whose own `assay run` must be the site's next. */
export function reserveNextRun(minutes) {
  test.beforeAll(async () => {
    test.setTimeout((minutes + RUN_MINUTES + 1) * MINUTE_MS)
    await keepClearOfNightlyRun(minutes)
    await expect
      .poll(publishedAsOf, { timeout: RUN_MINUTES * MINUTE_MS })
      .toBeGreaterThanOrEqual(latestNight(new Date()).getTime())
  })
}
