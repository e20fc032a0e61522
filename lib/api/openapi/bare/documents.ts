// Bare replies whose insides another standard describes.
import { z } from 'zod'

const members = z.record(z.string(), z.unknown())

export const linkedData = z.object({
  '@context': members,
  '@graph': z.array(
    z.looseObject({ '@id': z.string(), '@type': z.union([z.string(), z.array(z.string())]) }),
  ),
})

export const openApi = z.looseObject({
  openapi: z.string(),
  info: members,
  paths: members,
  webhooks: members,
  components: members,
})
