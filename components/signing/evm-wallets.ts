import { useMemo } from 'react'
import { type Config, useConfig, useConnection, useConnectors } from 'wagmi'
import { connect, disconnect, getConnection, signMessage, signTypedData, switchChain } from 'wagmi/actions'
import { type BrowserWallet, describeWalletError, failToSign, type Wallets } from './browser-wallet'
import { base } from './evm-provider'

/** For a wallet that has yet to learn of Base. The wallet calls it, and this site never does. */
const BASE_NODE = { rpcUrls: ['https://mainnet.base.org'] }

/** Wallets sign typed data only for the chain that they are set to. */
async function switchToBase(config: Config): Promise<void> {
  if (getConnection(config).chainId === base.id) return
  await switchChain(config, { chainId: base.id, addEthereumChainParameter: BASE_NODE }).catch((error) => {
    throw new Error(`${describeWalletError(error, 'to switch to Base')} Nothing was sent.`)
  })
}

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
      async signOnBase(data) {
        await switchToBase(config)
        return signTypedData(config, { ...data, account: address }).catch(failToSign)
      },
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
