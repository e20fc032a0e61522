import { expect } from 'vitest'
import { z } from 'zod'
import { parseJson } from '@/lib/core/json'
import { readBootstrap, recordUrlOf } from '@/lib/protocols/rdap/bootstrap'
import { readRegistration } from '@/lib/protocols/rdap/record'
import { fuzz } from './fuzz'
import { mutatedBody } from './mutate-json'
import { expectShape } from './shapes'

const RECORDS = ['2001-02-03T04:05:06.7+01:00', '2001-02-03 04:05:06', '2001-02-03'].map((eventDate) => ({
  ldhName: 'EXAMPLE.COM',
  events: [{ eventAction: 'registration', eventDate }],
}))
const time = z.iso.datetime().refine((text) => text >= '1985')

fuzz(
  "a record gives a real time of its own domain's, or none",
  {
    cases: mutatedBody(RECORDS, ['99', 'Z', '-24:00']),
    reaches: ['2001-02-03T03:05:06.000Z', null, undefined],
  },
  (body) => {
    const record = readRegistration(parseJson(body), 'example.com')
    expectShape(z.strictObject({ registeredAt: time.nullable() }).nullable(), record)
    expect(readRegistration(parseJson(body), 'example.org')).toBeNull()
    return record?.registeredAt
  },
)

const BOOTSTRAP = { services: [[['com'], ['http://rdap.example.net/', 'https://rdap.example.net/v1']]] }

fuzz(
  "the list of registries leads to the domain's record, or nowhere",
  { cases: mutatedBody([BOOTSTRAP]), reaches: ['https:', 'http:', undefined] },
  (body) => {
    const registries = readBootstrap(parseJson(body))
    const url = registries && recordUrlOf(registries, 'example.com')
    if (url) expect(url.href).toMatch(/^https?:\/\/[^@/]+\/(?:[^?#]*\/)?domain\/example\.com$/)
    return url?.protocol
  },
)
