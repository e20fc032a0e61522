import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { watchApi } from './test/api-plugin.mjs'

const root = fileURLToPath(new URL('.', import.meta.url))
const exclude = ['node_modules/**', '.next/**']

export default defineConfig({
  plugins: [watchApi(root)],
  resolve: { alias: { '@': root } },
  test: {
    // Most tests wait on sockets, so it takes three workers to keep two cores busy.
    maxWorkers: 3,
    isolate: false,
    setupFiles: 'test/between-files.ts',
    globalSetup: 'test/api-setup.ts',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['**/*.test.ts'],
          exclude: [...exclude, '**/*.db.test.ts', 'test/{faults,package,recorded}/**', 'e2e/**'],
        },
      },
      {
        extends: true,
        test: { name: 'database', include: ['**/*.db.test.ts'], exclude, globalSetup: 'test/postgres.ts' },
      },
      {
        extends: true,
        test: { name: 'recorded', include: ['test/recorded/*.test.ts'], testTimeout: 900_000 },
      },
      {
        extends: true,
        test: {
          name: 'faults',
          include: ['test/faults/*.test.ts'],
          testTimeout: 480_000,
          hookTimeout: 480_000,
          expect: { poll: { timeout: 60_000, interval: 100 } },
        },
      },
      {
        extends: true,
        test: {
          name: 'package',
          include: ['test/package/*.test.ts'],
          testTimeout: 480_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
})
