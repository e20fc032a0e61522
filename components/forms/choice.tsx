import type { ReactNode } from 'react'

interface Props {
  name: string
  value: string
  isDisabled?: boolean
  children: ReactNode
}

/** One of a required group of radio buttons. */
export function Choice({ name, value, isDisabled = false, children }: Props): ReactNode {
  return (
    <label className="flex cursor-pointer gap-2.5 rounded-sm border border-edge bg-card px-3 py-2 has-checked:border-accent has-checked:bg-accent/10 has-disabled:cursor-default has-disabled:border-dashed has-disabled:bg-[transparent]">
      <input
        type="radio"
        required
        name={name}
        value={value}
        disabled={isDisabled}
        className="mt-1 self-start accent-accent"
      />
      <span className="min-w-0 grow wrap-anywhere">{children}</span>
    </label>
  )
}
