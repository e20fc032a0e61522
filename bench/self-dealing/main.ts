// Plants self-dealing among honest sellers and prints what the payment graph excludes: npm run bench:self-dealing
import { sum } from '@/lib/core/collections'
import { freshWalletsTrial, plantingTrial, RIVAL_MOVES, rivalTrial } from './trials'

const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1)

function printRange(label: string, figures: number[], format: (figure: number) => string): void {
  const columns = [Math.min(...figures), sum(figures) / figures.length, Math.max(...figures)]
  console.log(`  ${label.padEnd(32)}${columns.map((figure) => format(figure).padStart(9)).join('')}`)
}

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`

console.log(`${`Over ${SEEDS.length} seeds`.padEnd(34)}   lowest     mean  highest\n\nVolume excluded`)
const plantings = SEEDS.map(plantingTrial)
for (const kind of Object.keys(plantings[0] ?? {}).sort())
  printRange(
    kind,
    plantings.map((shares) => shares[kind] ?? 0),
    percent,
  )

console.log('\nPoints for 100 payers of $0.001')
const crowds = SEEDS.map(freshWalletsTrial)
for (const kind of ['fresh', 'established'] as const)
  printRange(
    kind,
    crowds.map((points) => points[kind]),
    (points) => points.toFixed(2),
  )

console.log("\nOthers' figures that a rival lowers")
for (const move of Object.keys(RIVAL_MOVES) as (keyof typeof RIVAL_MOVES)[])
  printRange(
    move,
    SEEDS.map((seed) => rivalTrial(seed, move)),
    String,
  )
