import { servicePath, themeIri } from '@/lib/core/paths'
import type { ServiceSummary } from '@/lib/queries/services'
import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'

const CONTEXT = {
  dcat: 'http://www.w3.org/ns/dcat#',
  dct: 'http://purl.org/dc/terms/',
  skos: 'http://www.w3.org/2004/02/skos/core#',
}

/** The categories as a SKOS concept scheme, which is what DCAT takes as a theme taxonomy. */
export function themeTaxonomy(publicUrl: string): object {
  const scheme = { '@id': `${publicUrl}/themes.jsonld` }
  const concepts = CATEGORIES.map(({ id, label, definition }) => ({
    '@id': themeIri(publicUrl, id),
    '@type': 'skos:Concept',
    'skos:inScheme': scheme,
    'skos:notation': id,
    'skos:prefLabel': label,
    'skos:definition': definition,
  }))
  const catalogue = {
    '@id': `${publicUrl}/`,
    '@type': 'dcat:Catalog',
    'dct:title': 'Assay',
    'dcat:themeTaxonomy': scheme,
  }
  return {
    '@context': { ...CONTEXT, '@language': 'en' },
    '@graph': [
      catalogue,
      { ...scheme, '@type': 'skos:ConceptScheme', 'dct:title': 'Subjects of agent services' },
      ...concepts,
    ],
  }
}

export function dataService({ id, name, category }: ServiceSummary, publicUrl: string): object {
  return {
    '@context': CONTEXT,
    '@id': publicUrl + servicePath(id),
    '@type': 'dcat:DataService',
    'dct:identifier': id,
    'dct:title': name,
    ...(category && { 'dcat:theme': { '@id': themeIri(publicUrl, category) } }),
  }
}
