import type { Request } from 'express'

export function textParam(request: Request, name: string): string | undefined {
  const value = request.query[name]
  return typeof value === 'string' && value !== '' ? value : undefined
}

export function integerParam(
  request: Request,
  name: string,
  fallback: number,
  min: number,
  max = Infinity,
): number {
  const value = Number(textParam(request, name) ?? fallback)
  if (!Number.isInteger(value) || value < min || value > max) throw badRequest(`${name} is out of range`)
  return value
}

export function badRequest(message: string): Error {
  return Object.assign(new Error(message), { status: 400 })
}
