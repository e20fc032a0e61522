export { postDrawing as POST } from '@/lib/api/sandbox/routes'
