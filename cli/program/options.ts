import { InvalidArgumentError, Option } from 'commander'
import { z } from 'zod'
import { type Config, readConfig } from '@/lib/core/config'

export const live = new Option('--live', 'use the real sources and services, not the sandbox')

export function configFor({ live, port }: { live?: boolean; port?: string }): Config {
  return readConfig({
    ...process.env,
    ...(live && { ASSAY_MODE: 'live' }),
    ...(port !== undefined && { PORT: port }),
  })
}

export function pastTime(text: string): Date {
  if (!z.iso.datetime({ offset: true }).safeParse(text).success) {
    throw new InvalidArgumentError('Give an ISO 8601 time with its zone, such as 2026-08-22T03:30:00Z.')
  }
  if (Date.parse(text) > Date.now()) throw new InvalidArgumentError('That time is in the future.')
  return new Date(text)
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Give a whole number, from 1.')
  return Number(text)
}
