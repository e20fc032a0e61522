// One run in a process of its own, for a test to kill. Its argument is JSON: the settings and the time.
import { openDatabase } from '@/lib/db/client'
import { runInProcess } from '@/lib/runs/in-process'

const { config, at } = JSON.parse(process.argv[2])
await runInProcess(config, openDatabase(config.databaseUrl), { at: new Date(at) })
