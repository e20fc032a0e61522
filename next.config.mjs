// JavaScript, since the site reads this at each start and TypeScript would make it load a compiler.
import { fileURLToPath } from 'node:url'

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  agentRules: false,
  // Next.js would otherwise take a lock file in any folder above for the root, and tie the build to that place.
  turbopack: { root: fileURLToPath(new URL('.', import.meta.url)) },
  experimental: {
    agentUpgrade: false,
    // The site is built once for each version, and these cost two fifths of that build and 250 MB.
    turbopackFileSystemCacheForBuild: false,
    turbopackSourceMaps: false,
    turbopackInputSourceMaps: false,
  },
  serverExternalPackages: ['undici', 'web-tree-sitter', '@vscode/tree-sitter-wasm'],
  // `npm test` checks the types. Doing it again would only slow a first start.
  typescript: { ignoreBuildErrors: true },
}
