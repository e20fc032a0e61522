import { type ReactNode, Suspense, useSyncExternalStore } from 'react'

const never = (): (() => void) => () => undefined

/** For a lazy component that needs a browser. The server neither loads nor renders it, and sends `fallback`. */
export function InBrowser({ fallback, children }: { fallback: ReactNode; children: ReactNode }): ReactNode {
  const hasScript = useSyncExternalStore(
    never,
    () => true,
    () => false,
  )
  return hasScript ? <Suspense fallback={fallback}>{children}</Suspense> : fallback
}
