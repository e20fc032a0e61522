import { getAddress } from 'viem'
import { isWallet } from '@/lib/protocols/reputation/keys'
import type { Wallet } from './sessions'

/** The fields of EIP-4361, as Solana's `solana:signIn` takes them. */
interface SignInFields {
  domain: string
  address: string
  statement: string
  uri: string
  version: string
  chainId: string
  nonce: string
  issuedAt: string
  expirationTime: string
}

export interface SignInMessage {
  message: string
  /** What makes a Solana wallet compose the same message by itself. */
  signInInput: SignInFields | null
}

// One layout serves both standards. viem's own refuses a site whose host is a single word.
function spell(chain: 'Ethereum' | 'Solana', fields: SignInFields): string {
  return [
    `${fields.domain} wants you to sign in with your ${chain} account:`,
    fields.address,
    '',
    fields.statement,
    '',
    `URI: ${fields.uri}`,
    `Version: ${fields.version}`,
    `Chain ID: ${fields.chainId}`,
    `Nonce: ${fields.nonce}`,
    `Issued At: ${fields.issuedAt}`,
    `Expiration Time: ${fields.expirationTime}`,
  ].join('\n')
}

/** Sign-In with Ethereum, or Sign-In with Solana. */
export function composeMessage(
  origin: string,
  { network, address }: Wallet,
  terms: Pick<SignInFields, 'statement' | 'nonce' | 'issuedAt' | 'expirationTime'>,
): SignInMessage {
  const { host, protocol } = new URL(origin)
  const fields = { ...terms, domain: host, address, uri: origin, version: '1', chainId: 'mainnet' }
  if (!isWallet(address)) return { message: spell('Solana', fields), signInInput: fields }
  const message = spell('Ethereum', {
    ...fields,
    // EIP-4361 takes a domain with no scheme to be on HTTPS.
    domain: protocol === 'https:' ? host : origin,
    address: getAddress(address),
    chainId: network.replace('eip155:', ''),
  })
  return { message, signInInput: null }
}
