'use client'

import dynamic from 'next/dynamic'

export type { Place } from '@/lib/api/sandbox/schemas'

/** Render it in sandbox mode only. Its code loads only when it is rendered. */
export const PublishToken = dynamic(() => import('./publish-panel').then(({ PublishPanel }) => PublishPanel))
