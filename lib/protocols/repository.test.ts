import { expect, it } from 'vitest'
import { readRepository } from './repository'

it.each([
  'Ann/Tide.js',
  'github.com/ann/tide.js/',
  'https://www.GitHub.com/ann/tide.js/tree/main/src?tab=readme#top',
  'https://github.com/ann/tide.js.git',
  'git@github.com:ann/tide.js.git',
  'git+ssh://git@github.com/ann/tide.js.git',
  'github:ann/tide.js',
  'https://raw.githubusercontent.com/ann/tide.js/HEAD/assay.txt',
])('reads %s', (pasted) => {
  expect(readRepository(pasted)).toBe('github.com/ann/tide.js')
})

it.each([
  'ann',
  'github.com/ann',
  'ann/..',
  'ann/...git',
  'ann/%2e%2e',
  'https://gitlab.com/ann/tides',
  'https://github.com.example.com/ann/tides',
  'https://github.com@example.com/ann/tides',
  'https://example.com/github.com/ann/tides',
])('finds no repository in %s', (pasted) => {
  expect(readRepository(pasted)).toBeNull()
})
