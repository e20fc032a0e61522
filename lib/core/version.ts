import manifest from '@/package.json'

/** The release, as package.json names it. */
export const VERSION: string = manifest.version
