// Plain JavaScript, since `npm test` runs it while the dependencies are still being installed.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { ROOT } from '../cli/prepare.mjs'

// The same engine without the desktop browser around it, at about half the processor time.
const SHELL = 'chromium-headless-shell'
const NAMES = [SHELL, 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const PACKAGES = [SHELL, 'fonts-dejavu-core']
const UNPACKED = join(ROOT, '.cache', 'chromium')
const LAUNCHER = join(UNPACKED, 'launch')

/** @type {(name: string) => string | undefined} */
function onPath(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path))
}

/** @type {(command: string[]) => void} */
function run([program = '', ...args]) {
  execFileSync(program, args, {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  })
}

/** @returns {string} */
function installForEveryone() {
  run(['apt-get', 'update', '-qq'])
  run(['apt-get', 'install', '-qq', '--yes', '--no-install-recommends', ...PACKAGES])
  return `/usr/bin/${SHELL}`
}

/**
 * An ordinary user cannot install packages, but can download them and unpack them into the checkout.
 * @returns {string}
 */
function unpackForThisUser() {
  const [lists, archives, tree] = [
    join(UNPACKED, 'lists'),
    join(UNPACKED, 'archives'),
    join(UNPACKED, 'tree'),
  ]
  for (const folder of [lists, archives]) mkdirSync(join(folder, 'partial'), { recursive: true })
  const options = [
    `Dir::State::Lists=${lists}`,
    `Dir::Cache=${UNPACKED}`,
    `Dir::Cache::Archives=${archives}`,
    'Debug::NoLocking=1',
  ]
  const apt = ['apt-get', '-qq', ...options.flatMap((option) => ['-o', option])]
  run([...apt, 'update'])
  run([
    ...apt,
    'install',
    '--yes',
    '--download-only',
    '--reinstall',
    '--no-install-recommends',
    ...PACKAGES,
    'chromium-common',
    'fontconfig-config',
  ])
  for (const file of readdirSync(archives).filter((name) => name.endsWith('.deb')))
    run(['dpkg-deb', '-x', join(archives, file), tree])
  for (const folder of [lists, archives]) rmSync(folder, { recursive: true })

  writeFileSync(
    join(UNPACKED, 'fonts.conf'),
    '<fontconfig><dir prefix="relative">tree/usr/share/fonts</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>\n',
  )
  const launcher = [
    '#!/bin/sh',
    'here=$(dirname "$0")',
    'for folder in "$here"/tree/usr/lib/*-linux-* "$here"/tree/usr/lib/*-linux-*/pulseaudio "$here"/tree/lib/*-linux-*; do',
    '  libraries="$folder:$libraries"',
    'done',
    'export LD_LIBRARY_PATH="$libraries$here/tree/usr/lib/chromium" FONTCONFIG_FILE="$here/fonts.conf"',
    `exec "$here/tree/usr/lib/chromium/${SHELL}" "$@"`,
  ]
  writeFileSync(LAUNCHER, `${launcher.join('\n')}\n`, { mode: 0o755 })
  return LAUNCHER
}

/**
 * The browser for the tests: CHROMIUM_PATH, one on PATH, or else the system's package, installed now.
 * @returns {string}
 */
export function ensureChromium() {
  const found =
    process.env.CHROMIUM_PATH ??
    NAMES.map(onPath).find(Boolean) ??
    (existsSync(LAUNCHER) ? LAUNCHER : undefined)
  if (found) return found
  if (!onPath('apt-get'))
    throw new Error('The browser tests need Chromium. Install it, or set CHROMIUM_PATH.')
  console.error('Installing Chromium…')
  return process.getuid?.() === 0 ? installForEveryone() : unpackForThisUser()
}
