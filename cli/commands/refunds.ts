import type { Config } from '@/lib/core/config'
import { usdcAsDollars } from '@/lib/core/money'
import { networkName } from '@/lib/core/paths'
import { HttpClient } from '@/lib/net/client'
import { listDebts, recordRefund } from '@/lib/orders/refunds'
import { columns } from '../columns'
import { openInstance, withInstance } from '../instance'
import { withLifetime } from '../lifetime'
import { openRunner } from '../runner'

export function list(config: Config): Promise<void> {
  return withInstance(config, async (db) => {
    const rows = (await listDebts(db)).map(({ orderId, network, payer, amount, parts }) => [
      orderId,
      usdcAsDollars(String(amount)),
      networkName(network),
      payer,
      [...new Set(parts.map(({ cause }) => cause))].join(', '),
    ])
    if (rows.length === 0) return console.error('No refund is due.')
    console.log(columns([['Order', 'USDC', 'Network', 'To', 'Cause'], ...rows]))
    console.error('Send each from the treasury, then run `assay refunds record ORDER TRANSACTION`.')
  })
}

export function record(config: Config, given: { order: string; transaction: string }): Promise<void> {
  return withLifetime(async (lifetime) => {
    // The sandbox's chains exist only while a sandbox runs.
    const instance = await (config.mode === 'sandbox' ? openRunner : openInstance)(lifetime, config)
    const bureau = { ...instance, http: new HttpClient(instance.config), now: () => new Date() }
    lifetime.onEnd(() => bureau.http.close())
    for (const { amount, payment } of await recordRefund(bureau, given.order, given.transaction))
      console.log(`Recorded a refund of ${usdcAsDollars(String(amount))} USDC to ${payment.payer}`)
  })
}
