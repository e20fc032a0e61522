import type { CategoryId } from './taxonomy'

export const CLASSIFIER: { version: number; siblingsToInherit: 3; summary: string } = {
  version: 1,
  siblingsToInherit: 3,
  summary: 'Keywords decide the category of each endpoint.',
}

export interface Resource {
  url: string
  names: string[]
  descriptions: string[]
  capabilities: { name: string; description: string }[]
}

export interface Classification {
  category: CategoryId
  basis: 'keywords' | 'inherited'
  keywords: string[]
}

export function classifyService(resources: Resource[]): {
  service: Classification | null
  resources: (Classification | null)[]
} {
  return { service: null, resources: resources.map(() => null) }
}
