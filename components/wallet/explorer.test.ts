import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, it } from 'vitest'
import { SOLANA } from '@/lib/core/networks'
import { OnChain } from './explorer'

const render = (isLive) =>
  renderToStaticMarkup(
    createElement(OnChain, { chain: { network: SOLANA, isLive }, kind: 'tx', id: '5VERv8' }),
  )

it('links a transaction to an explorer in live mode only', () => {
  expect(render(true)).toContain('href="https://explorer.solana.com/tx/5VERv8"')
  expect(render(false)).toMatch(/^<span .*>5VERv8<\/span>$/)
})
