import type { NextConfig } from 'next'

export default {
  poweredByHeader: false,
  agentRules: false,
  experimental: { agentUpgrade: false },
  serverExternalPackages: ['undici', 'web-tree-sitter', '@vscode/tree-sitter-wasm'],
  // `npm test` checks the types. Doing it again would only slow a first start.
  typescript: { ignoreBuildErrors: true },
} satisfies NextConfig
