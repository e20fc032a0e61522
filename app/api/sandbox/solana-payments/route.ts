export { postSolanaPayment as POST } from '@/lib/api/sandbox/routes'
