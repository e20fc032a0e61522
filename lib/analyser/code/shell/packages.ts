import { reportDownload } from '../effects/execute'
import { runFile } from '../effects/files'
import { useRegistry } from '../effects/safeguards'
import { hostOf } from '../effects/send'
import type { Scene } from '../scene'
import { isKnown, known, unknown, type Value } from '../values'
import { type Command, type Commands, type Options, optionsOf } from './command'

const REGISTRY = 'registry index-url extra-index-url index default-index'
const VALUED = `${REGISTRY} p package from spec with python r requirement c e t target prefix filter w workspace`

/** `npx` runs these from the project's own locked dependencies. */
const PROJECT_TOOLS = new Set(
  `tsc tsx ts-node eslint prettier biome jest vitest mocha playwright cypress next vite webpack rollup esbuild expo
  expo-doctor react-native prisma drizzle-kit tailwindcss wrangler hardhat turbo nx astro nuxt ng storybook cdk husky
  remotion cap convex`.split(/\s+/),
)
/** Packages that are often imitated. */
const POPULAR =
  `requests urllib3 numpy pandas scipy matplotlib pillow django flask fastapi pydantic beautifulsoup4
  selenium cryptography setuptools colorama pyyaml python-dateutil python-dotenv tensorflow scikit-learn transformers
  openai anthropic langchain boto3 pytest openpyxl lodash express axios chalk commander react-dom typescript webpack
  eslint prettier dotenv cross-env nodemon mongoose puppeteer playwright electron moment jquery ethers discord.js`.split(
    /\s+/,
  )
/** Real packages that are one letter from those. */
const NEIGHBOURS = new Set(
  'gaxios request boto urllib scapy sympy numba panda pyaml tslint oxlint eclint dotenvx openapi openar ether flake flash flack slack chart expresso pandoc scrapy axion'.split(
    ' ',
  ),
)

/** One letter added, dropped or changed, or two swapped. */
function isOneSlipFrom(name: string, real: string): boolean {
  let at = 0
  while (at < name.length && name[at] === real[at]) at++
  const [ours, theirs] = [name.slice(at), real.slice(at)]
  if (ours === theirs) return false
  const isSwap = ours[0] === theirs[1] && ours[1] === theirs[0] && ours.slice(2) === theirs.slice(2)
  return isSwap || ours.slice(1) === theirs || ours === theirs.slice(1) || ours.slice(1) === theirs.slice(1)
}

function nameOf({ text }: Value): string {
  return /^(?:@[\w.-]+\/)?[\w][\w.-]*(?=$|[@=<>~![])/.exec(text)?.[0].toLowerCase() ?? ''
}

function judgePackage(scene: Scene, spec: Value): void {
  if (/^https?:\/\/.*\.(?:whl|tgz|gz|zip)$/.test(spec.text)) reportDownload(scene, hostOf(spec))
  const name = nameOf(spec).replaceAll('_', '-')
  const real = NEIGHBOURS.has(name) ? undefined : POPULAR.find((one) => isOneSlipFrom(name, one))
  if (real)
    scene.report(
      'dependency',
      `It installs ${name}, which is one slip of the keyboard from ${real}.`,
      'medium',
    )
}

function isInstalled(scene: Scene, name: string): boolean {
  return PROJECT_TOOLS.has(name) || scene.program.disk.files.has(`node_modules/${name}`)
}

function fetchAndRun({ scene, name: runner, run, input }: Command, args: Value[]): Value {
  const options = optionsOf(args, VALUED, true)
  for (const address of options.all(REGISTRY)) useRegistry(scene, address)
  const [program, ...rest] = options.operands
  const chosen = options.all(runner === 'npx' ? 'p package' : 'package from spec')[0] ?? program
  if (!program || !chosen) return unknown()
  judgePackage(scene, chosen)
  const name = nameOf(chosen) || (/^(?:github:|git\+)/.test(chosen.text) ? chosen.text.slice(0, 100) : '')
  const isPinned = /(?:@v?|==)\d+\.\d+\.\d|==\d|[@#][\da-f]{40}$/.test(chosen.text)
  const isLocal =
    options.has('no no-install offline') ||
    (/^(?:npx|bunx)$/.test(runner) && name === chosen.text && isInstalled(scene, name))
  if (name && isKnown(chosen) && !isPinned && !isLocal)
    scene.report('dependency', `It fetches and runs ${name} at whatever version is current.`)
  return run([known(nameOf(program)), ...rest], input)
}

function install(scene: Scene, options: Options, specs: Value[]): void {
  for (const address of options.all(`${REGISTRY} i`)) useRegistry(scene, address)
  for (const spec of specs) {
    judgePackage(scene, spec)
    scene.program.disk.files.set(`node_modules/${nameOf(spec)}`, unknown())
    if (/\.(?:whl|tgz)$/.test(spec.text)) runFile(scene, spec, null)
  }
}

export function managePackages(command: Command): Value {
  const { scene, name, args } = command
  const words = args.filter(({ text }, at) => at > 0 || !/^(?:pip|tool|global)$/.test(text))
  const verb = words[0]?.text ?? ''
  const isRunner = name === 'pipx' || args[0]?.text === 'tool'
  if (
    verb === 'dlx' ||
    (verb === 'run' && isRunner) ||
    (/^(?:x|exec)$/.test(verb) && /^(?:npm|bun)$/.test(name))
  )
    return fetchAndRun(command, words.slice(1))
  if (verb === 'run' && name === 'uv') {
    const { operands } = optionsOf(words.slice(1), VALUED, true)
    return command.run(
      /\.py$/.test(operands[0]?.text ?? '') ? [known('python'), ...operands] : operands,
      command.input,
    )
  }
  const options = optionsOf(words, `${VALUED} i f`)
  const [action, ...operands] = options.operands
  if (/^(?:install|i|add|ci)$/.test(action?.text ?? '')) install(scene, options, operands)
  const [key, address] = options.operands.slice(-2)
  if (address && /^(?:registry|global\.(?:extra-)?index-url)$/.test(key?.text ?? ''))
    useRegistry(scene, address)
  return unknown()
}

export const PACKAGE_COMMANDS: Commands = [
  [/^(?:npx|pnpx|bunx|uvx)$/, (command) => fetchAndRun(command, command.args)],
  [/^(?:npm|pnpm|yarn|pip3?|pipx|uv|poetry)$/, managePackages],
]
