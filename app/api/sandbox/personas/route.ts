export { getPersonas as GET } from '@/lib/api/sandbox/routes'
