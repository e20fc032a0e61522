import type { ReactNode } from 'react'
import { RulesLink } from './rule'

interface Props {
  href: string
  isAboutSomeone?: boolean
  /** A sentence to go first. */
  children?: string
}

/** Ends a page with its route in the API. A page about someone also says where to report a mistake. */
export function AsJson({ href, isAboutSomeone, children }: Props): ReactNode {
  return (
    <p className="mt-8 text-xs text-muted">
      {children && `${children} `}This page{' '}
      <a href={href} className="link">
        as JSON
      </a>
      .
      {isAboutSomeone && (
        <>
          {' '}
          Is something wrong? <RulesLink id="contact">Tell us</RulesLink>.
        </>
      )}
    </p>
  )
}

/** The same for one part of a page. */
export function JsonLink({ href }: { href: string }): ReactNode {
  return (
    <a href={href} className="link">
      As JSON
    </a>
  )
}
