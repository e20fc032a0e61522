// Works on the audits that are due, and exits. Strangers' files then neither slow a probe nor crash `assay start`.
import { workOnAudits } from '@/lib/audits/jobs'
import { siteBureau } from '@/lib/runs/site-context'

process.on('disconnect', () => process.exit(0))
await workOnAudits(siteBureau())
process.exit(0)
