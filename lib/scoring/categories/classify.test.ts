import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { classifyService } from './classify'
import type { Resource } from './resource'

const resource = (fields: Partial<Resource>) => ({
  url: 'https://example.test/',
  names: [],
  descriptions: [],
  capabilities: [],
  ...fields,
})
const described = (description: string) => resource({ descriptions: [description] })
const categoryOf = (one: Resource) => classifyService([one]).service?.category ?? null
const times = (count: number, one: Resource) => Array.from({ length: count }, () => one)
const tools = (...names: string[]) => names.map((name) => ({ name, description: '' }))

const weather = described('Hourly weather for a town')
const hotels = described('Compare hotels by the sea')
const chess = described('Chess openings')
const silent = described('Access to protected content')

describe('keywords', () => {
  it.each([
    ['Turns text to speech in forty voices', 'media'],
    ['Generating images of pets', 'media'],
    ['Run read-only queries on PostgreSQL', 'data-analytics'],
    ['Buy 2,000 ZORP tokens for 1 USDC', 'crypto'],
    ['Dividends of listed companies', 'finance'],
    ['Opens pull requests on GitLab', 'developer-tools'],
    ['查询明天的天气', 'weather'],
    ['Prévisions météo', 'weather'],
  ])('reads "%s" as %s', (description, category) => {
    expect(categoryOf(described(description))).toBe(category)
  })

  it('gives the deciding terms as the vocabulary spells them, strongest first', () => {
    expect(classifyService([described('WEATHER, with Humidity')]).service).toEqual({
      category: 'weather',
      basis: 'keywords',
      keywords: ['weather', 'humidity'],
    })
  })

  it('splits paths, camelCase and snake_case', () => {
    expect(categoryOf(resource({ url: 'https://example.test/v1/air-quality' }))).toBe('weather')
    expect(categoryOf(resource({ names: ['myStockQuotes'] }))).toBe('finance')
    expect(categoryOf(resource({ capabilities: tools('search_hotels', 'book_hotel') }))).toBe('travel')
  })

  it('prefers the subject that a description opens with', () => {
    expect(categoryOf(described('Slide decks made from the news'))).toBe('productivity')
  })
})

describe('abstaining', () => {
  it.each([
    ['nothing at all', resource({})],
    [
      'payment boilerplate',
      described('x402 MCP server API. Pay per call with USDC on Solana, crypto payment'),
    ],
    ['a keyword in another sense', described('Needs an access token')],
    ['faint signs alone', described('Project task file workflow team board')],
    ['a loose word alone', described('Infrastructure for agents')],
    ['two subjects that are level', resource({ names: ['weather-and-hotels'] })],
    ['a hosting domain', resource({ url: 'https://thing.vercel.app/' })],
    ['a host name alone', resource({ url: 'https://weather.example.test/' })],
    ['a registry namespace', resource({ names: ['io.github.chess/thing'] })],
    ['a publisher handle', resource({ url: 'https://example.test/@chess/x', names: ['test.hub/chess-x'] })],
    ['a link', described('See https://example.test/weather')],
    ['a hash', resource({ url: 'https://example.test/1sql2nft3' })],
    ['a stub', resource({ names: ['send-email'], descriptions: ['Work in progress'] })],
    ['one stray tool', resource({ capabilities: tools('ping', 'status', 'reset', 'get_weather') })],
  ])('assigns nothing for %s', (_, one) => {
    expect(classifyService([one])).toEqual({ service: null, resources: [null] })
  })

  it('accepts a service without endpoints', () => {
    expect(classifyService([])).toEqual({ service: null, resources: [] })
  })
})

describe('siblings', () => {
  it('inherits the dominant category of three, and leaves classified endpoints alone', () => {
    const { service, resources } = classifyService([weather, silent, hotels, weather])
    expect(service).toMatchObject({ category: 'weather', basis: 'keywords' })
    expect(resources[1]).toEqual({ category: 'weather', basis: 'inherited', keywords: [] })
    expect(resources[2]).toMatchObject({ category: 'travel', basis: 'keywords' })
  })

  it('does not inherit from two', () => {
    const { service, resources } = classifyService([weather, weather, silent])
    expect(service?.category).toBe('weather')
    expect(resources[2]).toBeNull()
  })

  it.each([
    ['a tie', [weather, weather, hotels, hotels]],
    ['a largest group that is no majority', [weather, weather, hotels, chess]],
  ])('finds nothing dominant in %s', (_, siblings) => {
    const { service, resources } = classifyService([silent, ...siblings])
    expect([service, resources[0]]).toEqual([null, null])
  })

  it('lets three endpoints speak for many, but not one', () => {
    expect(classifyService([...times(3, weather), ...times(20, silent)]).service?.category).toBe('weather')
    expect(classifyService([weather, ...times(4, silent)]).service).toBeNull()
  })
})

describe('any input', () => {
  it('gives the same result in any order', () => {
    const word = fc.constantFrom('weather', 'hotel', 'trip', 'token', 'wallet', 'image', 'sql', 'x', 'y', 'z')
    const text = fc.array(word, { maxLength: 4 }).map((words) => words.join(' '))
    const texts = fc.array(text, { maxLength: 9 })
    const capabilities = fc.array(fc.record({ name: text, description: text }), {
      maxLength: 60,
      size: 'max',
    })
    const service = fc.array(fc.record({ names: texts, descriptions: texts, capabilities }).map(resource))
    const withOrder = service.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray([...all.keys()], { minLength: all.length })),
    )
    fc.assert(
      fc.property(withOrder, ([all, order]) => {
        const shuffled = order.map((index) => ({
          url: all[index].url,
          names: all[index].names.toReversed(),
          descriptions: all[index].descriptions.toReversed(),
          capabilities: all[index].capabilities.toReversed(),
        }))
        const expected = classifyService(all)
        expect(classifyService(shuffled)).toEqual({
          service: expected.service,
          resources: order.map((index) => expected.resources[index]),
        })
      }),
      { seed: 402, numRuns: 200 },
    )
  })

  it('finds nothing in prototype keys, spelt-out shapes or a broken address', () => {
    const text = '__proto__ constructor toString hasOwnProperty [cashtag] \ud800'
    expect(categoryOf(resource({ url: 'not a url %', names: [text], descriptions: [text] }))).toBeNull()
  })

  it('reads only the start of a long text', () => {
    expect(categoryOf(described(`${'aA'.repeat(1_000_000)} weather`))).toBeNull()
  })

  it('gains nothing from a repeated word', () => {
    expect(categoryOf(described('infrastructure '.repeat(30)))).toBeNull()
  })
})
