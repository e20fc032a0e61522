import type { ReactNode } from 'react'
import { operatorPath, signInPath } from '@/lib/core/paths'
import { PasteField } from '../forms/fields'
import { Problem } from '../ui/layout'
import { Link } from '../ui/link'

const SESSION = `${operatorPath()}/session`

interface Props {
  takesReviewers: boolean
  takesToken: boolean
  wasRefused: boolean
}

/** For a visitor who may not see the operator's pages. */
export function Door({ takesReviewers, takesToken, wasRefused }: Props): ReactNode {
  return (
    <div className="mt-6 grid max-w-xl gap-4 text-sm">
      <p className="leading-relaxed">
        This page is for whoever runs this site.{' '}
        {takesReviewers && (
          <>
            If you are one of its reviewers,{' '}
            <Link href={signInPath(operatorPath())} className="link">
              sign in
            </Link>
            .{' '}
          </>
        )}
        {!takesToken && (
          <>
            With <code>ASSAY_OPERATOR_TOKEN</code> set, that token opens it too.{' '}
          </>
        )}
        Anyone can read{' '}
        <Link href="/sources" className="link">
          how the sources fared
        </Link>{' '}
        and{' '}
        <a href="/api/health" className="link">
          the site's health
        </a>
        .
      </p>
      {takesToken && (
        <form method="post" action={SESSION} className="grid gap-3">
          {wasRefused && <Problem>That is not the operator's token.</Problem>}
          <PasteField
            label="Operator's token"
            name="token"
            type="password"
            required
            hint="The value of ASSAY_OPERATOR_TOKEN."
          />
          <button type="submit" className="button justify-self-start">
            Open
          </button>
        </form>
      )}
    </div>
  )
}

export function SignOut(): ReactNode {
  return (
    <form method="post" action={SESSION} className="mt-8 text-sm">
      <button type="submit" className="link py-1">
        Forget the token on this browser
      </button>
    </form>
  )
}
