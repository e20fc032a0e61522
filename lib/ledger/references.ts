// What an entry refers to that is kept outside the chain.
import type { Entry } from '@/lib/protocols/reputation/entries'

export function submissionOf({ detail }: Entry): string | undefined {
  return 'submission' in detail ? detail.submission : undefined
}

export function textDigestsOf({ action, detail }: Entry): string[] {
  if (action === 'enrolled' || action === 'amended')
    return detail.promises.map(({ text_digest }) => text_digest)
  if (action === 'stopped') return [detail.ground_digest]
  return 'note_digest' in detail && detail.note_digest ? [detail.note_digest] : []
}
