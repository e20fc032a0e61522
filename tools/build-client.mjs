// Builds `assay/client` into client/dist: one module and one file of types, which import only dependencies.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { generateDtsBundle } from 'dts-bundle-generator'
import { build } from 'esbuild'
import { ROOT } from '../cli/prepare.mjs'

const folder = join(ROOT, 'client')
const entry = join(folder, 'index.ts')

await build({
  entryPoints: [entry],
  outdir: join(folder, 'dist'),
  absWorkingDir: ROOT,
  bundle: true,
  packages: 'external',
  platform: 'neutral',
  target: 'es2022',
})
const [types = ''] = generateDtsBundle(
  [{ filePath: entry, output: { noBanner: true, exportReferencedTypes: false } }],
  { preferredConfigPath: join(folder, 'tsconfig.json') },
)
writeFileSync(join(folder, 'dist', 'index.d.ts'), types)
