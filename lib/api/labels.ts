import { z } from 'zod'
import type { Provenance } from '@/lib/core/provenance'

type Labeller = <Schema extends z.ZodType>(schema: Schema, description: string) => Schema

function labeller(provenance: Provenance): Labeller {
  return (schema, description) => schema.meta({ provenance, description })
}

export const onchain = labeller('onchain')
export const measured = labeller('measured')
export const derived = labeller('derived')
export const declared = labeller('declared')

function labelsAt(schema: z.core.$ZodType, path: string): [string, Provenance][] {
  const label = z.globalRegistry.get(schema)?.provenance as Provenance | undefined
  const own: [string, Provenance][] = label ? [[path, label]] : []
  const inner = schema instanceof z.ZodNullable ? schema.unwrap() : schema
  const item = inner instanceof z.ZodArray ? inner.element : inner
  if (item instanceof z.ZodObject) {
    const prefix = path === '' ? '' : `${path}${item === inner ? '' : '[]'}.`
    const fields = Object.entries(item.shape).flatMap(([name, field]) => labelsAt(field, prefix + name))
    // An object that may be null, or a list that may be empty, is then a value of its own.
    if (label || path === '' || item === schema) return [...own, ...fields]
  }
  if (!label) throw new Error(`The API field ${path} has no provenance label`)
  return own
}

/** From field path to label. Paths start at `data`, or at each of its items. An unlabelled field is a bug. */
export function provenanceOf(schema: z.ZodType): Record<string, Provenance> {
  return Object.fromEntries(labelsAt(schema, ''))
}
