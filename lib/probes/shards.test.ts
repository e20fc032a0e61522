import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { sum } from '@/lib/core/collections'
import { packShards } from './shards'

const hostsOf = (sizes) => sizes.map((endpoints, index) => ({ host: String(index), endpoints }))

describe('packing shards', () => {
  it('puts large hosts first and alone, and small ones together', () => {
    expect(packShards(hostsOf([10, 500, 60, 30, 20]))).toEqual([['1'], ['2', '3'], ['4', '0']])
  })

  it('places each host once, in shards of at most 100 endpoints that average over 50', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 150 }), { maxLength: 200, size: 'max' }), (sizes) => {
        const shards = packShards(hostsOf(sizes))
        expect(shards.flat().sort()).toEqual(Object.keys(sizes).sort())
        for (const shard of shards.filter((hosts) => hosts.length > 1))
          expect(sum(shard.map((host) => sizes[host]))).toBeLessThanOrEqual(100)
        expect(shards.length).toBeLessThanOrEqual(sum(sizes) / 50 + 1)
      }),
    )
  })
})
