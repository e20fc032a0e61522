import type { ReactNode } from 'react'
import { Link } from '../ui/link'
import { Footer } from './footer'
import { LoadingBar } from './loading-bar'
import { Navigation } from './navigation'

export function Shell({ isSandbox, children }: { isSandbox: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-dvh flex-col">
      <header className="border-b border-rule">
        <a href="#main" className="sr-only focus:not-sr-only focus:block focus:p-2">
          Skip to the content
        </a>
        <LoadingBar />
        {isSandbox && (
          <p className="bg-accent/12 py-1.5 text-xs">
            <span className="column block">
              <strong className="font-semibold text-accent">Sandbox.</strong> The services are invented and
              run on this machine. The measurements are real.{' '}
              <Link href="/operator" className="link">
                Watch the runs
              </Link>
              .
            </span>
          </p>
        )}
        <Navigation>
          <Link href="/" className="flex items-center gap-2 max-sm:pt-1.5">
            <svg aria-hidden="true" viewBox="0 0 32 32" className="size-6">
              <path d="M9 1h14l8 8v14l-8 8H9l-8-8V9z" className="fill-accent" />
              <path
                d="M9.5 23 16 8l6.5 15M12 18.5h8"
                fill="none"
                strokeWidth="2.8"
                strokeLinejoin="round"
                className="stroke-paper"
              />
            </svg>
            <span className="text-lg font-semibold tracking-tight">Assay</span>
            <span className="ml-1 text-xs text-muted max-lg:hidden">
              Independent ratings of agent services
            </span>
          </Link>
        </Navigation>
      </header>
      <main id="main" className="column grow pt-4 pb-14">
        {children}
      </main>
      <Footer />
    </div>
  )
}
