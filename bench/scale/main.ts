// Measures the whole product at the size that it is built for, on loopback: npm run bench
import { availableParallelism, cpus } from 'node:os'
import { Argument, InvalidArgumentError, program } from 'commander'
import { FULL, shareOf } from './figure'
import { measureIndex } from './measure-index'
import { tableOf } from './print'
import { measureProbing } from './probing'
import { ratingFigures } from './rating/figures'
import { readFigures } from './reads'

function readDivisor(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > 100)
    throw new InvalidArgumentError('Give a whole number from 1 to 100.')
  return Number(text)
}

program
  .name('npm run bench --')
  .addArgument(new Argument('[part]', 'measure only this').choices(['probing', 'index']))
  .option('--divide <n>', 'try it at a fraction of the size, where the targets mean little', readDivisor, 1)
  .parse()
const [part] = program.args
const { divide } = program.opts<{ divide: number }>()

// The caller's own instance must not be measured, least of all written to.
for (const name of Object.keys(process.env))
  if (/^(ASSAY_|INNGEST_|DATABASE_URL$|PORT$)/.test(name)) Reflect.deleteProperty(process.env, name)

const size = divide === 1 ? FULL : shareOf(divide, `1/${divide} of full size`)
console.log(
  `At ${size.name}, on ${availableParallelism()} cores of ${cpus()[0]?.model}, with Node.js ${process.version}\n`,
)
if (part !== 'index') console.log(tableOf('Probing', await measureProbing(divide)))
if (part !== 'probing') {
  const tenth = await measureIndex(shareOf(10 * divide, 'a tenth'))
  const full = await measureIndex(size)
  console.log(tableOf('Rating', ratingFigures(full.rating, tenth.rating)))
  console.log(tableOf('Reading', readFigures(full.reads, tenth.reads, full.duringRun)))
}
