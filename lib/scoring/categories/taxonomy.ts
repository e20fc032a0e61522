/** The subjects that Assay publishes as DCAT themes. An id is public for ever: add, but never rename. */
export const CATEGORIES = [
  {
    id: 'ai-agents',
    label: 'AI models and agents',
    definition:
      'Access to general language models, and the means to build, evaluate or find agents and give them memory; a service that only uses AI belongs to its own subject.',
  },
  {
    id: 'commerce',
    label: 'Commerce and payments',
    definition:
      'Shopping, product catalogues, property, payment processing, billing and bookkeeping; merely charging for calls does not count.',
  },
  {
    id: 'communication',
    label: 'Email and messaging',
    definition:
      'Sending, reading or validating email, chat messages, SMS and phone calls, as opposed to public posts.',
  },
  {
    id: 'crypto',
    label: 'Crypto and blockchain',
    definition:
      'Blockchain data, wallets, DeFi, crypto prices and trading, and the sale or minting of tokens and NFTs; merely being paid in crypto does not count.',
  },
  {
    id: 'data-analytics',
    label: 'Databases and analytics',
    definition:
      'Storing, querying and charting the buyer’s own data in databases, warehouses and analytics products.',
  },
  {
    id: 'developer-tools',
    label: 'Developer tools',
    definition:
      'Writing, running and testing software: source control, packages, frameworks, game engines, sandboxes and technical documentation.',
  },
  {
    id: 'entertainment',
    label: 'Games and entertainment',
    definition:
      'Games, sport, lotteries, fortune telling, and catalogues of films, books, music and hobbies, as opposed to making media.',
  },
  {
    id: 'finance',
    label: 'Finance and markets',
    definition:
      'Stocks, currencies, company filings, banking, economic indicators and prediction markets, other than crypto assets.',
  },
  {
    id: 'health',
    label: 'Health and fitness',
    definition:
      'Medicine, drugs, clinical records, nutrition, exercise and wearables, other than searching the scholarly literature.',
  },
  {
    id: 'infrastructure',
    label: 'Cloud and infrastructure',
    definition:
      'Hosting, deploying and monitoring systems: cloud platforms, object storage, networks, DNS and connected devices.',
  },
  {
    id: 'media',
    label: 'Media and design',
    definition:
      'Generating, editing, analysing or supplying images, video, audio, speech, diagrams and designs.',
  },
  {
    id: 'productivity',
    label: 'Productivity and documents',
    definition:
      'Everyday office work: calendars, tasks, notes, forms, staff records, files, documents, translation, site content and workflow automation.',
  },
  {
    id: 'research',
    label: 'Research and public data',
    definition:
      'Scholarly papers, science, education, reference works, law, and government or other open data.',
  },
  {
    id: 'sales-marketing',
    label: 'Sales and marketing',
    definition:
      'Finding and keeping customers: CRM, company and contact data, advertising, SEO and customer support.',
  },
  {
    id: 'security',
    label: 'Security and identity',
    definition:
      'Finding vulnerabilities, threats and fraud, screening for compliance, guarding privacy and managing identity and access.',
  },
  {
    id: 'social-news',
    label: 'Social media and news',
    definition:
      'Reading or publishing public posts, articles and feeds on social networks, blogs and news outlets.',
  },
  {
    id: 'travel',
    label: 'Travel and places',
    definition: 'Flights, lodging, public transport, vehicles, maps, geocoding and local places.',
  },
  {
    id: 'utilities',
    label: 'Utilities',
    definition:
      'Small self-contained functions: time, arithmetic, unit conversion, randomness, encoding, text and JSON helpers, and greetings.',
  },
  {
    id: 'weather',
    label: 'Weather and environment',
    definition: 'Forecasts and observations of weather, climate, air quality and natural hazards.',
  },
  {
    id: 'web-search',
    label: 'Web search and scraping',
    definition:
      'Searching the open web, fetching or extracting its pages and driving a browser, as opposed to searching within one subject.',
  },
] as const satisfies readonly { id: string; label: string; definition: string }[]

export type CategoryId = (typeof CATEGORIES)[number]['id']
