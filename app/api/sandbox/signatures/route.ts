export { postSignature as POST } from '@/lib/api/sandbox/routes'
