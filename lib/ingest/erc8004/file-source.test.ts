import { gzipSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { fileSourceOf } from './file-source'

const JSON_TEXT = '{"name":"Café 100%"}'
const base64 = (bytes) => Buffer.from(bytes).toString('base64')
const CID = `bafkrei${'a'.repeat(52)}`

it.each([
  ['data_base64', `data:application/json;base64,${base64(JSON_TEXT)}`],
  ['data_base64', ` DATA:application/json;charset=utf-8;BASE64,${base64(`\uFEFF${JSON_TEXT}`)}`],
  ['data_gzip', `data:application/json;enc=gzip;level=6;base64,${base64(gzipSync(JSON_TEXT))}`],
  ['data_gzip', `data:;base64,${gzipSync(JSON_TEXT).toString('base64url')}`],
  ['data_text', `data:application/json,${encodeURIComponent(JSON_TEXT)}`],
  ['data_text', `data:application/json;utf8,${JSON_TEXT}`],
  ['data_text', `data:application/json;base64,${JSON_TEXT}`],
  ['json', JSON_TEXT],
])('reads a file written as %s: %s', (form, uri) => {
  expect(fileSourceOf(uri, 'live')).toMatchObject({ form, file: { name: 'Café 100%' }, host: null })
})

it.each([
  ['https://a.example/agent.json', 'http', 'a.example'],
  [`https://pin.example/ipfs/${CID}/1.json?download=1`, 'http', 'ipfs'],
  [`https://${CID}.ipfs.pin.example/`, 'http', 'ipfs'],
  [`ipfs://${CID}`, 'ipfs', 'ipfs'],
  [`ipfs://ipfs/${CID}/agents/1.json`, 'ipfs', 'ipfs'],
  [CID, 'cid', 'ipfs'],
  ['http://localhost/agent.json', 'http', null],
  ['https://me:secret@a.example/', 'http', null],
  [`ipfs://0x${'ab'.repeat(20)}`, 'ipfs', null],
  ...['..', '%2E%2e', '.\t.', '..%2fx', '..\\x'].map((step) => [`ipfs://${CID}/${step}/x`, 'ipfs', null]),
  [`0x${'ab'.repeat(20)}`, 'other', null],
  [' ', 'empty', null],
])('knows whom to ask for %s', (uri, form, host) => {
  expect(fileSourceOf(uri, 'live')).toMatchObject({ form, host, file: null })
})

it.each([
  [base64(gzipSync(Buffer.alloc(2 ** 21, ' '))), 'It is over 1024 KiB'],
  [base64(gzipSync(JSON_TEXT).subarray(0, 15)), 'It could not be decompressed'],
  [base64('<html>'), 'It is not JSON'],
  [base64('[]'), 'It is not a registration file'],
])('says why file %# cannot be read', (body, problem) => {
  expect(fileSourceOf(`data:application/json;base64,${body}`, 'live')).toMatchObject({ file: null, problem })
})
