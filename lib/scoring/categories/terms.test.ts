import { describe, expect, it } from 'vitest'
import { CATEGORIES } from './taxonomy'
import { findTerms } from './terms'
import { VOCABULARY } from './vocabulary'
import { termsIn } from './vocabulary/keywords'

const found = (text: string) => findTerms(text).map(({ term }) => term.text)

describe('findTerms', () => {
  it('takes the longest term, across fillers but not across punctuation', () => {
    expect(found('Searches the web')).toEqual(['search the web'])
    expect(found('search, web')).toEqual(['search', 'web'])
  })

  it('matches the plural of a singular, but not the reverse', () => {
    expect(found('vulnerabilities')).toEqual(['vulnerability'])
    expect(found('new')).toEqual([])
  })

  it('keeps a known product name whole', () => {
    expect(found('PayPal')).toEqual(['paypal'])
  })

  it('tells a coin on offer from a price', () => {
    expect(found('$ZORP')).toEqual(['[cashtag]'])
    expect(found('$5 or 1,000 USDC or $USDC')).toEqual([])
  })
})

describe('the vocabulary', () => {
  it.each(CATEGORIES)('counts each term of $id exactly once', ({ id }) => {
    const terms = Object.values(VOCABULARY[id]).flatMap(termsIn)
    const miscounted = terms
      .filter((text) => !text.includes('['))
      .filter(
        (text) => findTerms(text)[0]?.term.senses.filter(({ category }) => category === id).length !== 1,
      )
    expect(miscounted).toEqual([])
  })

  it('has distinct kebab-case category ids', () => {
    const ids = CATEGORIES.map(({ id }) => id)
    expect([...new Set(ids)].filter((id) => /^[a-z]+(-[a-z]+)*$/.test(id))).toEqual(ids)
  })
})
