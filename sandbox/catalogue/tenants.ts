import type { Service } from './types'

const SHARED_HOST = 'shared.hosting.test'

export const TENANTS: Service[] = [
  {
    host: SHARED_HOST,
    tenant: '@larkspur-labs/moon-phases',
    name: 'Moon Phases',
    description: 'Moonrise, sunset and night sky weather for stargazers',
    input: ['city', 'tromso'],
    tools: [
      ['get_moon_phase', "Tonight's moon"],
      ['get_cloud_cover', 'Cloud forecast after dark'],
    ],
    mcp: { style: 'stateless', slug: 'moon-phases', githubOrg: 'larkspur-labs' },
  },
  {
    host: SHARED_HOST,
    tenant: '@larkspur-labs/unit-prices',
    name: 'Unit Prices',
    description: 'Electricity market prices by the hour',
    input: ['zone', 'no2'],
    tools: [
      ['get_prices', 'Day-ahead market prices'],
      ['cheapest_hours', 'The cheapest hours tomorrow'],
    ],
    mcp: { style: 'stateless-json', slug: 'unit-prices', githubOrg: 'larkspur-labs' },
    character: { kind: 'flaky', rate: 0.25 },
  },
  {
    host: SHARED_HOST,
    tenant: '@tinkerbay/json-tools',
    name: 'JSON Tools',
    description: 'Validates and encodes JSON for developers',
    input: ['text', '{}'],
    tools: [
      ['validate_json', 'Check that text is valid JSON'],
      ['base64_encode', 'Encode text as Base64'],
      ['sha256', 'SHA-256 digest of text'],
    ],
    mcp: { style: 'dual', slug: 'json-tools', repository: 'tinkerbay/json-tools' },
  },
  {
    host: SHARED_HOST,
    tenant: '@tinkerbay/issue-board',
    name: 'Issue Board',
    description: 'Tracks bugs and pull requests in a code repository',
    input: ['repository', 'harbour/api'],
    tools: [
      ['list_issues', 'Open bugs'],
      ['create_issue', 'Report a bug'],
    ],
    mcp: { style: 'sessions', slug: 'issue-board', githubOrg: 'tinkerbay' },
    character: { kind: 'gated', by: 'oauth' },
  },
  {
    host: SHARED_HOST,
    tenant: '@oddfellow-works/recipe-search',
    name: 'Recipe Search',
    description: 'Searches recipes by ingredient',
    input: ['ingredient', 'leek'],
    tools: [
      ['search_recipes', 'Search for recipes'],
      ['get_nutrition', 'Calories per serving'],
    ],
    mcp: { style: 'sessions', slug: 'recipe-search', githubOrg: 'oddfellow-works' },
    character: { kind: 'dead', from: 22 },
  },
  {
    host: SHARED_HOST,
    tenant: '@saltmarsh-io/bus-times',
    name: 'Bus Times',
    description: 'Live bus departures and journey planning for city travel',
    input: ['stop', 'market-square'],
    tools: [['get_departures', 'Next buses from a stop']],
    mcp: { style: 'sessions-json', slug: 'bus-times', githubOrg: 'saltmarsh-io' },
    character: { kind: 'outage', from: 28, to: 33 },
  },
  {
    host: SHARED_HOST,
    tenant: '@saltmarsh-io/private-notes',
    name: 'Private Notes',
    description: 'Keeps short notes and documents',
    input: ['note', 'Buy rope'],
    tools: [
      ['add_note', 'Save a note'],
      ['list_notes', 'Saved documents'],
    ],
    mcp: { style: 'stateless', slug: 'private-notes', githubOrg: 'saltmarsh-io' },
    character: { kind: 'robots-blocked', path: '/@saltmarsh-io/private-notes/' },
  },
  {
    host: SHARED_HOST,
    tenant: '@quietforge/colour-palettes',
    name: 'Colour Palettes',
    description: 'Generates colour palettes from an image or a mood',
    input: ['mood', 'autumn'],
    tools: [
      ['generate_palette', 'Five colours that go together'],
      ['check_contrast', 'Contrast between two colours'],
    ],
    mcp: { style: 'modern', slug: 'colour-palettes', githubOrg: 'quietforge' },
    launchesOn: 54,
  },
]
