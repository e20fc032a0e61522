// Imports point up this list, never down, and never in a circle.
const LAYERS = [
  ['core'],
  ['protocols', 'scoring', 'graph', 'policy'],
  ['analyser'],
  ['db', 'net', 'chain', 'signing'],
  ['ledger'],
  [
    'ingest',
    'probes',
    'payments',
    'ratings',
    'reputation',
    'submissions',
    'accounts',
    'owners',
    'disputes',
    'replies',
    'reviews',
    'audits',
    'orders',
    'lookups',
    'assessments',
    'ap2',
    'snapshots',
    'search',
    'changes',
    'lists',
    'webhooks',
    'retention',
    'backup',
  ],
  ['operations'],
  ['runs'],
  ['queries', 'api'],
]

/** @type {(folders: string[]) => string} */
const inLib = (folders) => `^lib/(${folders.join('|')})/`
/** @type {(name: string, from: object, to: object) => object} */
const rule = (name, from, to) => ({ name, severity: 'error', from, to })
const PURE = inLib(LAYERS.slice(0, 2).flat())

module.exports = {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) =>
      rule('imports-point-up', { path: inLib(layer) }, { path: inLib(LAYERS.slice(index + 1).flat()) }),
    ),
    rule('every-folder-has-a-layer', { path: '^lib/', pathNot: inLib(LAYERS.flat()) }, {}),
    rule('lib-stands-alone', { path: '^lib/' }, { path: '^(app|cli|client|components|inngest|tools)/' }),
    rule('no-circles', {}, { circular: true }),
    rule('product-never-imports-the-sandbox', { pathNot: '^sandbox/' }, { path: '^sandbox/' }),
    rule('pure-code-does-no-io', { path: inLib(LAYERS[1]) }, { dependencyTypes: ['core'] }),
    rule(
      'the-client-takes-only-pure-code',
      { path: '^client/' },
      { path: '^(?!client/|node_modules/)', pathNot: PURE },
    ),
    rule(
      'components-take-types-and-pure-code',
      { path: '^components/' },
      { path: '^lib/', pathNot: PURE, dependencyTypesNot: ['type-only'] },
    ),
    rule(
      'one-door-for-http',
      { path: '^(app|cli|inngest|lib)/', pathNot: '^lib/net/' },
      { path: '^node_modules/undici/' },
    ),
    rule('one-door-for-postgres', { pathNot: '^lib/db/' }, { path: '^node_modules/(pg|@types/pg|@prisma)/' }),
  ],
  options: {
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules|^lib/db/generated/' },
    exclude: { path: '\\.test\\.ts$|^client/dist/' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
}
