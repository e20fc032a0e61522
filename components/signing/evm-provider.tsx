'use client'

import { type ReactNode, useState } from 'react'
import { custom, defineChain } from 'viem'
import { type Config, createConfig, WagmiProvider } from 'wagmi'

// wagmi needs a chain, though a wallet signs text on whichever it is set to. The site's content security policy
// allows no other origin, so this one has no node.
export const base = defineChain({
  id: 8453,
  name: 'Base',
  nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
  rpcUrls: { default: { http: [] } },
})
const noNode = custom(
  { request: () => Promise.reject(new Error('This site asks no node.')) },
  { retryCount: 0 },
)

/** It names no connector: wallets announce themselves by EIP-6963. */
function walletConfig(): Config {
  return createConfig({ chains: [base], transports: { [base.id]: noNode }, ssr: true })
}

export function EvmProvider({ children }: { children: ReactNode }): ReactNode {
  const [config] = useState(walletConfig)
  return <WagmiProvider config={config}>{children}</WagmiProvider>
}
