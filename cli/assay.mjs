#!/usr/bin/env node
import { load } from './load.mjs'
import { prepare } from './prepare.mjs'

prepare()
await load('cli/main.ts')
