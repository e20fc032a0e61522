export * from '@/test/solana-node'
