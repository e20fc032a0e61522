import { z } from 'zod'
import { OUTCOMES } from '@/lib/scoring/uptime'
import { derived, measured } from './labels'

const text = z.string()
const count = z.int()
const time = z.iso.datetime()

export const serviceId = derived(text, 'The host, or host~tenant on a shared host.')
export const asOf = measured(time, 'The time that the run speaks for.')
export const category = derived(text.nullable(), 'A category id, or null when unclassified.')
export const lowerBound = derived(z.number().nullable(), 'The Wilson lower bound of uptime.')
export const outcome = derived(z.enum(OUTCOMES), 'Its meaning for uptime. Only up and down are counted.')
export const reason = measured(text, 'Why the probe ended as it did.')
export const latencyMs = measured(count.nullable(), 'Time to the response headers.')
export const counts = {
  confirmed: measured(count, 'Counted runs in the window that confirmed.'),
  counted: measured(count, 'Counted runs in the window: the sample size.'),
}
export const recent = measured(z.array(z.enum(OUTCOMES)), 'The latest runs, oldest first.')
