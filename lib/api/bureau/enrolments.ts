import { enrolmentForm, subjectActForm } from '@/lib/protocols/reputation/enrolment-forms'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { readForm } from '@/lib/protocols/reputation/read-form'
import { enrol, withdraw } from '@/lib/reputation/enrol'
import { readJsonBody } from '../requests'
import { recorded } from './receipt'
import type { Handler } from './route'

export const postEnrolment: Handler = async (bureau, request) =>
  recorded(await enrol(bureau, readForm(enrolmentForm, await readJsonBody(request, LIMITS.bodyBytes))))

export const postWithdrawal: Handler = async (bureau, request) =>
  recorded(await withdraw(bureau, readForm(subjectActForm, await readJsonBody(request, LIMITS.bodyBytes))))
