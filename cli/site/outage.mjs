/** @type {{ assayPerProcess?: Map<string, { isOn?: boolean }> }} */
const shared = /** @type {object} */ (globalThis)

/**
 * Next.js gives any page that fails a 500. While lib/db/pool.ts cannot reach PostgreSQL, a crawler should hear 503.
 * @param {import('node:http').ServerResponse} response
 * @returns {void}
 */
export function answerOutageWith503(response) {
  const { writeHead } = response
  response.writeHead = (/** @type {number} */ status, /** @type {unknown[]} */ ...rest) => {
    const isOutage = status === 500 && shared.assayPerProcess?.get('database outage')?.isOn
    if (isOutage) response.setHeader('retry-after', '5')
    return Reflect.apply(writeHead, response, [isOutage ? 503 : status, ...rest])
  }
}
