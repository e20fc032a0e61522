'use client'

import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import type { OrderView } from '@/lib/api/orders/schemas'
import { PaySolana } from '../sandbox/pay-solana'
import { TestWallet } from '../sandbox/test-wallet'
import { Copyable } from '../ui/copyable'
import { Section } from '../ui/layout'
import { exactUsdc } from './format'
import { QrCode } from './qr-code'

const PayBase = dynamic(() => import('./pay-base').then((module) => module.PayBase))

interface Props {
  order: OrderView
  isSandbox: boolean
  onAnswer(order: OrderView): void
}

/** The sandbox uses the real networks' names, so a real wallet would sign for real money. */
function NoRealMoney(): ReactNode {
  return (
    <p className="text-sm font-medium text-failing">
      Never use a real wallet here: anyone can spend from the sandbox's treasury.
    </p>
  )
}

function OnBase({ order, isSandbox, onAnswer, url }: Props & { url: string }): ReactNode {
  return (
    <Section id="base" title="Pay on Base" aside="x402">
      <div className="space-y-4">
        {isSandbox && <NoRealMoney />}
        <p className="text-sm leading-relaxed text-muted">
          You sign one transfer of {exactUsdc(order.due)}. It needs no ether, and approves nothing more.
        </p>
        <PayBase order={order} onAnswer={onAnswer} />
        {isSandbox && <TestWallet />}
        <details className="text-sm">
          <summary className="text-muted">Let an agent pay</summary>
          <p className="my-2 leading-relaxed text-muted">
            Any x402 version 2 client can pay this URL. The official one spends $1 at most until its{' '}
            <code className="font-mono text-xs">maxAmountPerPayment</code> is raised.
          </p>
          <Copyable label="POST">{url}</Copyable>
        </details>
      </div>
    </Section>
  )
}

function OnSolana({ order, isSandbox, url }: Props & { url: string }): ReactNode {
  return (
    <Section id="solana" title="Pay on Solana" aside="Solana Pay">
      <div className="space-y-4">
        {isSandbox && <NoRealMoney />}
        <div className="flex flex-wrap gap-x-5 gap-y-3">
          <QrCode text={url} label={`Solana Pay code for ${exactUsdc(order.due)}`} />
          <div className="min-w-44 flex-1 space-y-2 text-sm leading-relaxed text-muted">
            <p>
              Scan the code with a Solana wallet, or{' '}
              <a href={url} className="link">
                open it in one on this device
              </a>
              .
            </p>
            <p>The payment shows here once it is final, in about 15 seconds.</p>
            <p>
              A plain transfer or an exchange's withdrawal lacks this order's reference, and cannot pay it.
            </p>
          </div>
        </div>
        {isSandbox && <PaySolana url={url} />}
      </div>
    </Section>
  )
}

export function WaysToPay(props: Props): ReactNode {
  return props.order.waysToPay.map(({ method, url }) =>
    method === 'x402' ? (
      <OnBase key={method} url={url} {...props} />
    ) : (
      <OnSolana key={method} url={url} {...props} />
    ),
  )
}
