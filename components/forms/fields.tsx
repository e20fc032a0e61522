'use client'

import { type ComponentProps, type ReactNode, useId } from 'react'

interface Labelled {
  label: string
  name: string
  hint?: ReactNode
}

function Field({
  label,
  hint,
  control,
}: Omit<Labelled, 'name'> & {
  control(ids: { id: string; 'aria-describedby'?: string }): ReactNode
}): ReactNode {
  const id = useId()
  return (
    <div>
      <label htmlFor={id} className="mb-1.5 block font-medium">
        {label}
      </label>
      {control({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="mt-1.5 text-xs leading-relaxed text-muted">
          {hint}
        </p>
      )}
    </div>
  )
}

// No control has a maxLength, which would cut a paste short in silence. The API refuses, and says why.

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint} control={(ids) => <input className="field" {...ids} {...input} />} />
  )
}

/** For a URL, an address or a hash. */
export function PasteField(props: Labelled & ComponentProps<'input'>): ReactNode {
  return <TextField autoCapitalize="none" autoComplete="off" spellCheck={false} {...props} />
}

export function ProseField({ label, hint, ...area }: Labelled & ComponentProps<'textarea'>): ReactNode {
  const control = (ids: object): ReactNode => (
    <textarea rows={6} className="field block h-auto py-2 leading-relaxed" {...ids} {...area} />
  )
  return <Field label={label} hint={hint} control={control} />
}

export function SelectField({ label, hint, ...select }: Labelled & ComponentProps<'select'>): ReactNode {
  return (
    <Field label={label} hint={hint} control={(ids) => <select className="field" {...ids} {...select} />} />
  )
}
