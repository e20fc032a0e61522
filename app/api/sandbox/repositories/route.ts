export { getRepositories as GET, putRepository as PUT } from '@/lib/api/sandbox/routes'
