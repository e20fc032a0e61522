export function servicePath(id: string): string {
  return `/services/${encodeURIComponent(id)}`
}

export function endpointPath(id: number): string {
  return `/endpoints/${id}`
}

/** A category's IRI as a DCAT theme. */
export function themeIri(publicUrl: string, category: string): string {
  return `${publicUrl}/themes.jsonld#${category}`
}

export type Query = Record<string, string | number | undefined>

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '')
  return given.length === 0
    ? path
    : `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`
}
