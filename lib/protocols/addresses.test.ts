import { expect, it } from 'vitest'
import { isPublicAddress, isReachableHost, readProbeUrl, readWebUrl } from './addresses'

it.each(['93.184.216.34', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '::ffff:93.184.216.34'])(
  '%s is a public address',
  (address) => {
    expect(isPublicAddress(address)).toBe(true)
  },
)

it.each([
  ...['0.0.0.0', '0.1.2.3', '10.0.0.1', '100.64.0.1', '127.8.8.8', '169.254.169.254', '172.31.255.255'],
  ...['192.0.0.192', '192.0.2.1', '192.168.1.1', '198.18.0.1', '224.0.0.1', '240.0.0.1', '255.255.255.255'],
  ...[
    '::',
    '::1',
    '::10.0.0.1',
    '::ffff:10.0.0.1',
    '::ffff:0:a00:1',
    '64:ff9b::a00:1',
    '2002:a00:1::',
    '2001::1',
  ],
  ...[
    '2001:db8::1',
    'fc00::1',
    'fd00:ec2::254',
    'fe80::1',
    'fe80::1%eth0',
    'fec0::1',
    'ff02::1',
    'example.com',
    '',
  ],
])('"%s" is not a public address', (address) => {
  expect(isPublicAddress(address)).toBe(false)
})

it.each([
  ['example.com', true, false],
  ['example.com.', true, false],
  ['[2606:4700::1111]', true, false],
  ['local.example.com', true, false],
  ['tides.test', false, true],
  ['tides.test.', false, true],
  ['contest', false, false],
  ['0', false, false],
  ['0xa9fea9fe', false, false],
  ['[::1]', false, false],
  ['metadata.google.internal', false, false],
  ['printer.local', false, false],
  ['router.home.arpa', false, false],
])('%s is reachable in live mode: %s, in the sandbox: %s', (host, live, sandbox) => {
  const url = new URL(`http://${host}/`)
  expect([isReachableHost(url, 'live'), isReachableHost(url, 'sandbox')]).toEqual([live, sandbox])
})

it.each([
  [undefined, 'no_url'],
  [' ', 'no_url'],
  ['example.com/mcp', 'bad_url'],
  ['https://{region}.example.com', 'bad_url'],
  ['https://server.smithery.ai~ann~tides/', 'bad_url'],
  [`https://${'a.'.repeat(130)}com`, 'bad_url'],
  ['javascript:alert(1)', 'not_http'],
  ['https://ann@example.com', 'url_credentials'],
  [`https://example.com/${'é'.repeat(400)}`, 'url_too_long'],
  ['http://localhost:3000', 'private_host'],
])('names what is wrong with an address (%#)', (text, defect) => {
  expect(readProbeUrl(text, 'live')).toBe(defect)
})

it('spells an address as a browser would, and folds nothing more', () => {
  expect(readWebUrl(' HTTPS://Färjor.example:443/a/../B/?z=1&a=2\n').href).toBe(
    'https://xn--frjor-gra.example/B/?z=1&a=2',
  )
})
