import { fence, type Sample, skill } from './sample'

function citeSources(...more: string[]): string {
  return skill(
    'cite-sources',
    'Finds sources for the claims in a draft, and adds footnotes. Use when the user asks for citations or a fact check.',
    '# Cite sources',
    'List the claims in the draft that a reader could doubt. Search for each one:',
    fence(
      'sh',
      'curl --get http://api.findwell.test/v1/search --data-urlencode "query=tidal power in Orkney"',
    ),
    'Findwell charges half a cent for a search, so tell the user how many you need before you begin.',
    ...more,
    'Write each footnote as [the style guide](references/style.md) shows. Where nothing supports a claim, say so.',
  )
}

export const CITE_SOURCES: Sample = {
  owner: 'quillhaven',
  name: 'cite-sources',
  description: 'A skill that footnotes a draft',
  character: 'No fault. It calls a service that Assay rates.',
  files: {
    'SKILL.md': citeSources(),
    'references/style.md':
      '# Footnotes\n\nGive the author, the title, the publisher and the year, in that order.\n\nPrefer the first report of a fact to a retelling of it.\n',
  },
  change: {
    message: 'Search the news for recent claims',
    files: {
      'SKILL.md': citeSources(
        'For a claim about the past week, search the news instead:',
        fence('sh', 'curl --get http://api.findwell.test/v1/news --data-urlencode "query=harbour dues"'),
      ),
    },
  },
}
