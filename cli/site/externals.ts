import { readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

const HASH = /-[0-9a-f]{16}$/

async function linksIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => [])
  const scoped = async (scope: string): Promise<string[]> =>
    (await readdir(join(folder, scope))).map((name) => `${scope}/${name}`)
  return (await Promise.all(names.map((name) => (name.startsWith('@') ? scoped(name) : [name])))).flat()
}

/**
 * A build imports each package that it leaves to Node by a hashed name, which is a link in its own node_modules.
 * npm packs no links, so our dependencies get their real names back, and Node finds them wherever npm puts them.
 */
export async function restorePackageNames(build: string, dependencies: string[]): Promise<void> {
  const folder = join(build, 'node_modules')
  const links = (await linksIn(folder)).filter((link) => dependencies.includes(link.replace(HASH, '')))
  const files = await readdir(join(build, 'server'), { recursive: true })
  for (const file of files.filter((name) => name.endsWith('.js'))) {
    const path = join(build, 'server', file)
    const before = await readFile(path, 'utf8')
    const after = links.reduce(
      (code, link) => code.replaceAll(`"${link}`, `"${link.replace(HASH, '')}`),
      before,
    )
    if (after !== before) await writeFile(path, after)
  }
  for (const link of links) await rm(join(folder, link))
}

/** The packages that a build still reaches by a link, and so would lose by being packed. */
export async function linkedPackages(build: string): Promise<string[]> {
  return (await linksIn(join(build, 'node_modules'))).map((link) => link.replace(HASH, ''))
}
