import { Fragment, type ReactNode } from 'react'
import { servicePath, type WalletId, walletPath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import { TIES } from '@/lib/graph/report'
import type { NamedWallet } from '@/lib/queries/wallet-services'
import { shortAddress } from '../ui/format'
import { Link } from '../ui/link'

/** The whole address where there is room, since look-alikes are made to match the ends. */
export function WalletLink({ network, address }: WalletId): ReactNode {
  return (
    <Link href={walletPath({ network, address })} title={address} className="link font-mono text-xs">
      <span className="md:hidden">{shortAddress(address)}</span>
      <span className="wrap-anywhere max-md:hidden">{address}</span>
    </Link>
  )
}

export function WalletName({ wallet }: { wallet: NamedWallet }): ReactNode {
  const { services, serviceCount } = wallet
  return (
    <>
      <WalletLink {...wallet} />
      {services[0] && (
        <span className="block text-xs text-muted wrap-anywhere">
          {services.map(({ id }, index) => (
            <Fragment key={id}>
              {index > 0 && ', '}
              <Link href={servicePath(id)} className="term text-ink">
                {id}
              </Link>
            </Fragment>
          ))}
          {serviceCount > services.length && ` and ${formatCount(serviceCount - services.length)} more`} ·{' '}
          {TIES[services[0].tie].label}
        </span>
      )}
    </>
  )
}
