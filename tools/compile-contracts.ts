// Compiles the sandbox's contracts to the artifacts that it starts from: npm run contracts -- [NAME...]
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import solc from 'solc'
import { artifactPathOf, contractNames, sourceHashOf, sourcesOf } from '@/sandbox/chain/sources'

interface Output {
  errors?: { severity: string; formattedMessage: string }[]
  contracts?: Record<string, Record<string, { abi: object[]; evm: { deployedBytecode: { object: string } } }>>
}

function compile(name: string): string {
  const file = `${name}.sol`
  const settings = {
    viaIR: true,
    optimizer: { enabled: true },
    evmVersion: 'cancun',
    metadata: { appendCBOR: false },
    outputSelection: { [file]: { [name]: ['abi', 'evm.deployedBytecode.object'] } },
  }
  const input = { language: 'Solidity', sources: sourcesOf(name), settings }
  const { errors = [], contracts }: Output = JSON.parse(solc.compile(JSON.stringify(input)))
  for (const { formattedMessage } of errors) console.error(formattedMessage)
  const contract = contracts?.[file]?.[name]
  if (!contract) {
    console.error(`${file} gave no contract named ${name}.`)
    process.exit(1)
  }
  const abi = JSON.stringify(contract.abi, (key, value) => (key === 'internalType' ? undefined : value))
  return `// Written by \`npm run contracts\` from ${file}.
    export const sourceHash = '${sourceHashOf(name)}'\n
    export const abi = ${abi} as const\n
    export const bytecode = '0x${contract.evm.deployedBytecode.object}'`
}

const known = contractNames()
const asked = process.argv.slice(2)
if (asked.some((name) => !known.includes(name))) {
  console.error(`usage: npm run contracts -- [${known.join(' | ')}]...`)
  process.exit(2)
}

for (const name of asked.length > 0 ? asked : known) {
  const path = artifactPathOf(name)
  writeFileSync(path, compile(name))
  execFileSync('biome', ['format', '--write', path])
  console.log(path)
}
