'use client'

import { useRouter } from 'next/navigation'
import type { ChangeEvent, FormEvent, ReactNode } from 'react'
import { withQuery } from '@/lib/core/paths'
import { MAX_QUERY_LENGTH, SORTS } from '@/lib/core/table'
import { PROTOCOL_LABELS } from '@/lib/core/verdicts'
import type { ServiceFilters } from '@/lib/queries/filters'
import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'

const CHOICES = {
  protocol: { label: 'Protocol', options: [['', 'Any protocol'], ...Object.entries(PROTOCOL_LABELS)] },
  category: {
    label: 'Category',
    options: [
      ['', 'Any category'],
      ...CATEGORIES.toSorted((one, other) => one.label.localeCompare(other.label, 'en')).map(
        ({ id, label }) => [id, label],
      ),
      ['unclassified', 'Unclassified'],
    ],
  },
  sort: {
    label: 'Sort',
    options: Object.entries(SORTS).map(([id, { label }]) => [
      id === 'rank' ? '' : id,
      `By ${label.toLowerCase()}`,
    ]),
  },
}

/** Puts the URL's value in a field when the URL changes, as on Back, without remounting it and losing the focus. */
function showing(value = ''): (field: HTMLInputElement | HTMLSelectElement | null) => void {
  return (field) => {
    if (field && field.dataset.shown !== value) field.value = value
    if (field) field.dataset.shown = value
  }
}

/** A plain GET form, so it works without scripts. With them, a choice applies at once. */
export function FilterForm({ filters }: { filters: ServiceFilters }): ReactNode {
  const router = useRouter()
  const apply = (form: HTMLFormElement): void => {
    const query = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]))
    const order = query.sort === (filters.sort ?? '') ? filters.order : undefined
    router.push(withQuery('/', { ...query, order }), { scroll: false })
  }
  const onSubmit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault()
    apply(event.currentTarget)
  }
  const onChoose = ({ currentTarget: { form } }: ChangeEvent<HTMLSelectElement>): void => {
    if (form) apply(form)
  }

  return (
    <search>
      <form
        action="/"
        onSubmit={onSubmit}
        className="mt-4 grid grid-cols-2 gap-2 sm:grid-cols-3 lg:grid-cols-[minmax(0,1fr)_9.5rem_14rem_9.5rem]"
      >
        <div className="col-span-full flex gap-2 lg:col-span-1">
          <input
            type="search"
            name="q"
            aria-label="Search services"
            placeholder="Name, host, task or tool"
            maxLength={MAX_QUERY_LENGTH}
            defaultValue={filters.q}
            ref={showing(filters.q)}
            className="field"
          />
          <button type="submit" className="button">
            Search
          </button>
        </div>
        {filters.tier && <input type="hidden" name="tier" value={filters.tier} />}
        {(['protocol', 'category', 'sort'] as const).map((name) => {
          const value = filters[name] === 'rank' ? '' : filters[name]
          return (
            <select
              key={name}
              name={name}
              aria-label={CHOICES[name].label}
              defaultValue={value}
              ref={showing(value)}
              onChange={onChoose}
              className="field max-sm:last:col-span-full"
            >
              {CHOICES[name].options.map(([id, label]) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </select>
          )
        })}
      </form>
    </search>
  )
}
