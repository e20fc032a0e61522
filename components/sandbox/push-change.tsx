'use client'

import dynamic from 'next/dynamic'

/** Render it in sandbox mode only. Its code loads only when it is rendered. */
export const PushChange = dynamic(() => import('./push-panel').then(({ PushPanel }) => PushPanel))
