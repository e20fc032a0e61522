const PREFIX = 'assay draft '

/** A browser may have storage switched off or full. The form then works without drafts. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage)
  } catch {}
}

export function keepDraft(name: string, form: HTMLFormElement): void {
  withStorage((storage) => storage.setItem(PREFIX + name, JSON.stringify([...new FormData(form)])))
}

export function restoreDraft(name: string, form: HTMLFormElement): void {
  withStorage((storage) => {
    for (const [field, value] of JSON.parse(storage.getItem(PREFIX + name) ?? '[]') as [string, string][]) {
      const control = form.elements.namedItem(field)
      const isHidden = control instanceof HTMLInputElement && control.type === 'hidden'
      if (control && !isHidden) Object.assign(control, { value })
    }
  })
}

export function dropDraft(name: string): void {
  withStorage((storage) => storage.removeItem(PREFIX + name))
}
