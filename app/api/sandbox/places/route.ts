export { deletePlace as DELETE, getPlace as GET, putPlace as PUT } from '@/lib/api/sandbox/routes'
