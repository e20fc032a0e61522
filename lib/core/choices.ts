import { z } from 'zod'

export function oneOf<const Value extends string>(values: readonly Value[]): z.ZodType<Value, Value> {
  return z.enum(values, { error: `must be one of ${values.join(', ')}` })
}
