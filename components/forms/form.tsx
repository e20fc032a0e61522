'use client'

import { useMutation } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { type FormEvent, type ReactNode, useEffect, useRef } from 'react'
import { signInPath } from '@/lib/core/paths'
import { ApiProblem } from '../ui/call-api'
import { Problem } from '../ui/layout'
import { dropDraft, keepDraft, restoreDraft } from './drafts'

export type Fields = Record<string, string>

interface Props<Result> {
  /** The button's words. */
  action: string
  /** It fails with an error that is fit to show. */
  send(fields: Fields): Promise<Result>
  /** A name under which what was typed outlives a reload or a trip to sign in. */
  draft?: string
  /** What to show once it has worked. The page is refreshed too. */
  done?(result: Result): ReactNode
  /** Where to go once it has worked. */
  next?(result: Result): string
  /** Empties the fields once it has worked. */
  clears?: boolean
  /** Draws the button as a link, for a small act in a row. */
  isQuiet?: boolean
  children?: ReactNode
}

function Refused({ error }: { error: Error }): ReactNode {
  const code = error instanceof ApiProblem ? error.problem.code : null
  return (
    <Problem>
      {error.message}{' '}
      {(code === 'not_signed_in' || code === 'session_ended') && (
        <a href={signInPath(location.pathname + location.search)} className="underline">
          Go to sign in
        </a>
      )}
    </Problem>
  )
}

/** Sends once however often it is pressed, names the cause of a refusal, and keeps what was typed. */
export function Form<Result>(props: Props<Result>): ReactNode {
  const { action, send, draft, done, next, clears, isQuiet, children } = props
  const [form, isSending] = [useRef<HTMLFormElement>(null), useRef(false)]
  const router = useRouter()
  const { mutate, data, error, isPending, isSuccess } = useMutation({
    mutationFn: send,
    networkMode: 'always',
    onSuccess(result) {
      if (draft) dropDraft(draft)
      if (clears) form.current?.reset()
      if (next) router.push(next(result))
      router.refresh()
    },
    onSettled() {
      isSending.current = false
    },
  })
  useEffect(() => {
    if (draft && form.current) restoreDraft(draft, form.current)
  }, [draft, form])

  const onSubmit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault()
    if (isSending.current) return
    isSending.current = true
    mutate(Object.fromEntries(new FormData(event.currentTarget)) as Fields)
  }
  return (
    // Until its script has loaded, a dialog's form goes nowhere, where any other would put its fields in the URL.
    <form
      ref={form}
      method="dialog"
      onSubmit={onSubmit}
      onInput={({ currentTarget }) => draft && keepDraft(draft, currentTarget)}
      className={`text-sm ${isQuiet ? 'space-y-2' : 'space-y-4'}`}
    >
      {children}
      <button type="submit" aria-disabled={isPending} className={isQuiet ? 'link' : 'button'}>
        {isPending ? `${action}…` : action}
      </button>
      <noscript>
        <p>This form needs JavaScript.</p>
      </noscript>
      <div aria-live="polite" className="empty:hidden">
        {error && <Refused error={error} />}
        {isSuccess && done?.(data)}
      </div>
    </form>
  )
}
