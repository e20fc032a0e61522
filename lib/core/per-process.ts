const shared = globalThis as { assayPerProcess?: Map<string, unknown> }

/** Next.js bundles pages and routes apart, each with its own copy of a module. This is one value for them all. */
export function perProcess<Value>(name: string, make: () => Value): Value {
  shared.assayPerProcess ??= new Map()
  if (!shared.assayPerProcess.has(name)) shared.assayPerProcess.set(name, make())
  return shared.assayPerProcess.get(name) as Value
}
