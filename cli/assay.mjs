#!/usr/bin/env node
import { join } from 'node:path'
import { prepare, ROOT } from './prepare.mjs'

prepare({ forDevelopment: false })

const { register } = await import('tsx/esm/api')
register({ tsconfig: join(ROOT, 'tsconfig.json') })
await import('./main')
