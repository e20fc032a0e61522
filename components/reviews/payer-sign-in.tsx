import type { ReactNode } from 'react'
import { WalletSignIn } from '../signing/wallet-sign-in'

/** Says why the paying wallet is needed, and signs it in without leaving the page. */
export function PayerSignIn({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="space-y-3">
      <p className="text-sm leading-relaxed wrap-anywhere">{children}</p>
      <WalletSignIn purpose="sign-in" />
    </div>
  )
}
