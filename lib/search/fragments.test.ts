import fc from 'fast-check'
import { expect, it } from 'vitest'
import { FragmentIndex } from './fragments'

const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'ab %_é天😀'), maxLength })

it('finds just the texts that reading them all would', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(text(12), { maxLength: 70, size: 'max' }),
      fc.array(text(4), { maxLength: 2 }),
      async (texts, fragments) => {
        const having = [...texts.keys()].filter((at) => fragments.every((one) => texts[at].includes(one)))
        expect((await FragmentIndex.of(texts)).having(fragments)).toEqual(having)
      },
    ),
    { seed: 1 },
  ))
