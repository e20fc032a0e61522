import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto'

function der(tag: number, ...parts: (Buffer | string)[]): Buffer {
  const content = Buffer.concat(
    parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'hex') : part)),
  )
  const { length } = content
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255]
  return Buffer.concat([Buffer.from([tag, ...size]), content])
}

const sequence = (...parts: (Buffer | string)[]): Buffer => der(0x30, ...parts)

/** A fresh self-signed certificate for 127.0.0.1. Node can read certificates but not make them. */
export function loopbackCertificate(): { key: string; cert: string } {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const ecdsaWithSha256 = sequence(der(6, '2a8648ce3d040302'))
  const name = sequence(der(0x31, sequence(der(6, '550403'), der(12, Buffer.from('loopback')))))
  const validity = sequence(
    der(0x17, Buffer.from('200101000000Z')),
    der(0x18, Buffer.from('99991231235959Z')),
  )
  const subjectAltName = sequence(der(6, '551d11'), der(4, sequence(der(0x87, '7f000001'))))
  const signed = sequence(
    der(0xa0, der(2, '02')),
    der(2, '01'),
    ecdsaWithSha256,
    name,
    validity,
    name,
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(subjectAltName)),
  )
  const certificate = sequence(signed, ecdsaWithSha256, der(3, '00', sign('sha256', signed, privateKey)))
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    cert: new X509Certificate(certificate).toString(),
  }
}
