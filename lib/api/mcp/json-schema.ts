import { z } from 'zod'

type JsonSchema = z.core.JSONSchema.BaseSchema

/** With no references, which some clients cannot follow. An answer's objects stay open to new fields. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      delete jsonSchema.provenance
      if (jsonSchema.format) delete jsonSchema.pattern
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
    },
  })
  return json
}

/** Only so many levels of fields, since whole schemas would fill a context. The OpenAPI document has the rest. */
export function outline(schema: JsonSchema, levels: number): JsonSchema {
  const { properties, required, items, anyOf, oneOf, description, ...rest } = schema
  const choices = anyOf ?? oneOf
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [
    name,
    outline(field as JsonSchema, levels - 1),
  ])
  return {
    ...rest,
    ...(description && levels > 0 && { description }),
    ...(choices && { anyOf: choices.map((choice) => outline(choice, levels)) }),
    ...(items && { items: outline(items as JsonSchema, levels) }),
    ...(properties && levels > 0 && { properties: Object.fromEntries(fields), required }),
  }
}
