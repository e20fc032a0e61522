import type { ReactNode } from 'react'
import { REVIEWS } from '@/lib/policy/reviews'

export function drawStars(stars: number): string {
  return '★'.repeat(stars).padEnd(REVIEWS.stars, '☆')
}

export function Stars({ stars }: { stars: number }): ReactNode {
  return (
    <span
      role="img"
      aria-label={`${stars} of ${REVIEWS.stars} stars`}
      className="whitespace-nowrap text-accent"
    >
      {drawStars(stars)}
    </span>
  )
}
