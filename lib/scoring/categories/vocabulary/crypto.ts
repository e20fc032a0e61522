import type { Keywords } from './keywords'

export const CRYPTO: Keywords = {
  decisive: `
    cryptocurrency, crypto, blockchain, defi, web3, nft, erc20, erc721, erc1155, erc 20, erc 721,
    bitcoin, ethereum, evm, altcoin, memecoin, meme coin, meme token, smart contract, solidity, mint,
    minting, presale, airdrop, token sale, public sale, fair launch, tokenomics, [ticker] token,
    buy token, token price, token holder, token transfer, token balance, token metadata, token info,
    token swap, swap token, token claim, claim token, token burn, burn token, token launch,
    launch token, deploy token, token analysis, token data, token account, trending token, new token,
    wallet balance, wallet analysis, wallet activity, liquidity pool, tvl, staking, yield farming,
    gas price, gas fee, block explorer, cross chain, multichain, multi chain, uniswap, aave,
    pancakeswap, raydium, hyperliquid, binance, bybit, okx, coingecko, coinmarketcap, defillama,
    dexscreener, etherscan, basescan, opensea, metamask, chainlink, pump.fun, pumpfun,
    perpetual position, perpetual futures, perps, funding rate, rug pull, rugpull, smart money,
    lightning network, degen, 区块链, 代币, 加密货币, 铸造, 比特币, crypto news, crypto market, crypto trading,
    on-chain data, onchain data, token presale, top pool, token holding, token sniper, token security,
    token risk, token safety, token audit, wallet score, wallet reputation, wallet portfolio,
    wallet tracker, wallet transaction, transaction hash, meme mint, bonding curve, erc 8004, ens name,
    basename, zora, clanker, ordinals, xrpl, hedera, algorand, dogecoin, litecoin, monero, kucoin,
    [cashtag] token, token mint, token purchase, purchase token, receive token, earn token,
    reward token, token reward, token distribution, token address, token pair, token metric,
    token market, token search, token trading, token creation, create token, token deployment,
    crypto sentiment, crypto price, crypto wallet, crypto signal, dex aggregator, lending protocol,
    price oracle, gas oracle, wallet intelligence, solana token, solana wallet, solana program,
    eigenlayer, polygon network, near protocol, cosmos sdk, ton network, stellar network, erc 4337,
    pfp, ico, ido, new pool, pool info, nft mint, token trending, token scan, wallet pnl, whale alert,
    whale tracking, zk rollup
  `,
  suggestive: `
    token, [cashtag], wallet, onchain, on-chain, solana, btc, eth, dex, coin, minted, swap, liquidity,
    stablecoin, arbitrum, cardano, polkadot, avalanche, bsc, bnb, xrp, sui, aptos, starknet, tron, ens,
    dao, dapp, whale, launchpad, spl, mev, perpetual, contract address, coinbase, trading, trader,
    arbitrage, usdc worth, usdc amount worth, apy, zk proof, base chain, base token, fear and greed,
    [ticker], faucet, testnet token, vesting, lp, burn, stake, inscription, ohlc, candlestick, abi,
    trading signal, trading strategy, trading bot
  `,
  faint: `
    [address], chain, pool, trade, transaction, holder, leveraged, bridge, yield, apr, polygon, sol,
    bullish, bearish, market cap, decentralized, mining, meme, signal, alpha, technical analysis,
    ohlcv, market data, portfolio, reward
  `,
}
