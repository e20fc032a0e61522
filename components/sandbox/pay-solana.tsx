'use client'

import dynamic from 'next/dynamic'

/** Render it in sandbox mode only. Its code loads only when it is rendered. */
export const PaySolana = dynamic(() => import('./solana-panel').then(({ SolanaPanel }) => SolanaPanel))
