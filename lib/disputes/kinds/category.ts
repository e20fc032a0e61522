import { Refusal } from '@/lib/core/errors'
import { servicePath } from '@/lib/core/paths'
import { resourceOf } from '@/lib/ratings/profile'
import { classifyService } from '@/lib/scoring/categories/classify'
import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'
import { loadCorrections } from '../corrections'
import { type Disputable, type Fact, type Inquiry, type Matter, type Question, requireAnswer } from './kind'
import { loadRecords } from './service-records'

export const NO_CATEGORY = 'none'

const question: Question = {
  name: 'category',
  label: 'The category that it should have',
  hint: 'If the dispute is upheld, the service takes this one from the next run on.',
  options: [...CATEGORIES.map(({ id, label }): Fact => [id, label]), [NO_CATEGORY, 'Unclassified']],
}

function labelOf(id: string): string {
  return new Map(question.options).get(id) ?? id
}

function factsOf(id: string, keywords: string[]): Fact[] {
  return [
    ['Category', labelOf(id)],
    ['Keywords', keywords.join(', ') || 'None'],
  ]
}

async function examine({ db, run, subject }: Inquiry): Promise<Matter | null> {
  const rating = await db.serviceRating.findUnique({
    where: { runId_serviceId: { runId: run.id, serviceId: subject } },
    select: { category: true, categoryKeywords: true },
  })
  if (!rating) return null
  const present = rating.category ?? NO_CATEGORY
  // A ruling stands before any run shows it, so an owner can at once ask for the published category back.
  const ruled = (await loadCorrections(db, 'category', [subject])).at(-1)
  const standing = ruled ? (ruled.remedy.category ?? NO_CATEGORY) : present
  return {
    exhibit: {
      title: `Category: ${labelOf(present)}`,
      href: servicePath(subject),
      facts: factsOf(present, rating.categoryKeywords),
      version: present,
    },
    reliefFor(wish) {
      const wanted = requireAnswer(wish.category, question)
      if (wanted === standing)
        throw new Refusal(
          422,
          'same_category',
          `Its category is ${labelOf(standing)} already. Choose another.`,
        )
      return {
        remedy: { kind: 'category', category: wanted === NO_CATEGORY ? null : wanted },
        effect: `The category changes from ${labelOf(standing)} to ${labelOf(wanted)}.`,
      }
    },
  }
}

export const category: Disputable<'category'> = {
  heading: 'Category',
  whenNone: 'No published run has rated it yet.',
  question,
  examine,

  async list(inquiry, { offset }) {
    const matter = offset === 0 && (await examine(inquiry))
    return matter ? [{ target: { kind: 'category' }, title: matter.exhibit.title }] : []
  },

  async remeasure({ db }, { run, subject }) {
    const listed = (await loadRecords(db, run, subject)).filter(({ listings }) => listings.length > 0)
    const { service } = classifyService(listed.map(resourceOf))
    const found = service?.category ?? NO_CATEGORY
    return {
      text: `Classified again, from its present listings, the service is ${labelOf(found)}.`,
      facts: factsOf(found, service?.keywords ?? []),
    }
  },
}
