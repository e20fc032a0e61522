// Writes the migration that schema.prisma calls for: npm run migration -- NAME
import { chmod, mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { useEmbeddedServer } from '@/lib/db/embedded/server'
import { MIGRATIONS, prepareDatabase } from '@/lib/db/migrate'
import { schemaDiff } from './schema-diff'

const name = process.argv[2] ?? ''
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error('usage: npm run migration -- name_in_snake_case')
  process.exit(2)
}

const scratch = await mkdtemp(join(tmpdir(), 'assay-migration-'))
await chmod(scratch, 0o711)
const server = await useEmbeddedServer(scratch)
try {
  await prepareDatabase(server.url, 'sandbox')
  const sql = await schemaDiff(server.url)
  if (sql === null) {
    console.error('The migrations already match the schema.')
  } else {
    const number = (await readdir(MIGRATIONS)).filter((entry) => /^\d/.test(entry)).length + 1
    const folder = join(MIGRATIONS, `${String(number).padStart(4, '0')}_${name}`)
    await mkdir(folder)
    await writeFile(join(folder, 'migration.sql'), sql)
    console.log(folder)
  }
} finally {
  await server.release()
  await rm(scratch, { recursive: true })
}
