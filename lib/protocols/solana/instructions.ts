import type {
  ParsedInstruction,
  ParsedTransactionWithMeta,
  PartiallyDecodedInstruction,
} from '@solana/web3.js'

/** A node parses the instructions of programs that it knows, and leaves the rest as accounts and base58 data. */
export type Instruction =
  { program: string; parsed: unknown } | { program: string; accounts: string[]; data: string }

function plain(instruction: ParsedInstruction | PartiallyDecodedInstruction): Instruction {
  const program = instruction.programId.toBase58()
  if ('parsed' in instruction) return { program, parsed: instruction.parsed }
  return { program, accounts: instruction.accounts.map(String), data: instruction.data }
}

/** Each of a transaction's own instructions, followed by those that it invoked. */
export function instructionsOf({ transaction, meta }: ParsedTransactionWithMeta): Instruction[][] {
  return transaction.message.instructions.map((outer, position) => {
    const inner = meta?.innerInstructions?.find(({ index }) => index === position)?.instructions ?? []
    return [outer, ...inner].map(plain)
  })
}
