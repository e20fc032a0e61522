import { z } from 'zod'

function rebuild(schema: z.ZodType, [name = '', ...rest]: string[]): z.ZodType {
  const inner = (child: z.core.$ZodType, path: string[]): z.ZodType => {
    const meta = z.globalRegistry.get(child)
    return meta ? rebuild(child as z.ZodType, path).meta(meta) : rebuild(child as z.ZodType, path)
  }
  if (schema instanceof z.ZodNullable) return inner(schema.unwrap(), [name, ...rest]).nullable()
  if (schema instanceof z.ZodArray) return z.array(inner(schema.element, [name, ...rest]))
  if (!(schema instanceof z.ZodObject && name in schema.shape))
    throw new Error(`No field ${name} to leave out`)
  const { [name]: field, ...others } = schema.shape
  return z.object(rest.length > 0 ? { ...schema.shape, [name]: inner(field, rest) } : others)
}

/** A REST reply's schema without some fields, which are named as `provenance` names them. */
export function without(schema: z.ZodType, paths: readonly string[]): z.ZodType {
  return paths.reduce((rest, path) => rebuild(rest, path.replaceAll('[]', '').split('.')), schema)
}
