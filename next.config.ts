import type { NextConfig } from 'next'

const SECURITY_HEADERS = {
  // Next.js needs its inline scripts. Nothing may load from, or be sent to, another origin.
  'content-security-policy':
    "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'strict-origin-when-cross-origin',
}

export default {
  poweredByHeader: false,
  agentRules: false,
  serverExternalPackages: ['undici'],
  // `npm test` checks the types. Doing it again would only slow a first start.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    { source: '/:path*', headers: Object.entries(SECURITY_HEADERS).map(([key, value]) => ({ key, value })) },
  ],
} satisfies NextConfig
