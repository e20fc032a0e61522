import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { temporaryFolder } from '@/test/clean-up'
import { bazaarItem } from '@/test/x402-samples'
import { readListingFile } from './listing-file'

const folder = await temporaryFolder()

const ITEM = JSON.stringify(bazaarItem({ method: 'POST', body: { port: 'Malmö' } }), null, 2)

async function read(content) {
  await writeFile(join(folder, 'item.json'), content)
  return readListingFile(join(folder, 'item.json'))
}

it.each([
  ['UTF-8', ITEM],
  ['UTF-8 with a byte order mark and CRLF', `\ufeff${ITEM.replaceAll('\n', '\r\n')}`],
  ['UTF-16LE', Buffer.from(`\ufeff${ITEM}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${ITEM}`, 'utf16le').swap16()],
])('reads an item saved as %s', async (_, content) => {
  expect(await read(content)).toMatchObject({
    method: 'POST',
    exampleBody: { text: '{"port":"Malmö"}' },
    options: [{ amount: '7000' }],
  })
})

it.each([
  ['', 'is not valid JSON'],
  ['{"resource": }', 'is not valid JSON'],
  [`{"items": [${ITEM}]}`, 'must hold one Bazaar item'],
  [`[${ITEM}]`, 'must hold one Bazaar item'],
  [ITEM.padEnd(1024 * 1024 + 1), 'is larger than 1 MiB'],
])('says what is wrong with a file (%#)', async (content, problem) => {
  await expect(read(content)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining(problem),
  })
})

it('says when there is no file to read', async () => {
  await expect(readListingFile(join(folder, 'absent.json'))).rejects.toThrow('does not exist')
  await expect(readListingFile(folder)).rejects.toThrow('cannot be read')
})
