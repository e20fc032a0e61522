import fc from 'fast-check'
import { expect, it } from 'vitest'
import { WordIndex } from './word-index'

const text = (letters, lengths) => fc.string({ unit: fc.constantFrom(...letters), ...lengths, size: 'max' })

it('finds just the texts that reading them all would', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(text('ab %é天😀', { maxLength: 24 }), { maxLength: 70, size: 'max' }),
      fc.array(text('ab%é天😀', { minLength: 1, maxLength: 3 }), { maxLength: 3 }),
      async (texts, fragments) => {
        const having = [...texts.keys()].filter((at) => fragments.every((one) => texts[at].includes(one)))
        expect((await WordIndex.of(texts)).having(fragments)).toEqual(having)
      },
    ),
    { seed: 1 },
  ))
