import { useMemo } from 'react'
import { useConfig, useConnection, useConnectors } from 'wagmi'
import { connect, disconnect, signMessage } from 'wagmi/actions'
import { type BrowserWallet, failToSign, type Wallets } from './browser-wallet'

/** The wallets that announce themselves by EIP-6963. wagmi follows their accounts and chains. */
export function useEvmWallets(): Wallets {
  const config = useConfig()
  const connectors = useConnectors()
  const { address, chainId, connector, isConnected } = useConnection()
  const wallet = useMemo((): BrowserWallet | null => {
    if (!isConnected || !address) return null
    return {
      network: `eip155:${chainId}`,
      address: address.toLowerCase(),
      sign: (message) => signMessage(config, { account: address, message }).catch(failToSign),
    }
  }, [config, isConnected, address, chainId])

  return {
    offers: connectors.map((one) => ({
      key: one.uid,
      name: one.name,
      kind: 'EVM',
      connect: () => connect(config, { connector: one }),
    })),
    connection: wallet && connector ? { name: connector.name, wallet } : null,
    disconnect: () => void disconnect(config),
  }
}
