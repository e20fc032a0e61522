import { postEnrolment } from '@/lib/api/bureau/enrolments'
import { bureauRoute } from '@/lib/api/bureau/route'

export const POST = bureauRoute(postEnrolment)
