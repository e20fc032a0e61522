import { randomBytes } from 'node:crypto'
import { expect, it } from 'vitest'
import { writeArchive } from './archive'

const entries = Array.from({ length: 4 }, (_, index) => ({ name: `${index}`, content: randomBytes(2 ** 20) }))

it('says that the disk is full', async () => {
  const full = { writeFile: () => Promise.reject(new Error('ENOSPC: no space left on device')) }
  await expect(writeArchive(full, entries)).rejects.toThrow('no space left')
})

it('fails with whatever gives its entries', async () => {
  async function* failing() {
    yield entries[0]
    throw new Error('The connection was lost')
  }
  await expect(writeArchive({ writeFile: async () => {} }, failing())).rejects.toThrow('connection was lost')
})
