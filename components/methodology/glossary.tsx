import type { ReactNode } from 'react'
import { Section } from '../ui/layout'
import { Entries, Prose } from '../ui/prose'

const WORDS: Record<string, [rule: string, meaning: string]> = {
  Service: ['uptime', 'What is rated: one host, or one tenant of a shared host, with all its endpoints.'],
  Endpoint: ['uptime', 'One URL that speaks one protocol: MCP, A2A or x402.'],
  Listing: ['data', "A source's claim that an endpoint exists. Anyone can list any URL."],
  Run: ['probes', "One night's work: read the sources, probe, read the payments, rate and publish."],
  Probe: ['probes', 'One try of one endpoint in one run. It never pays, signs in or calls a tool.'],
  Uptime: [
    'uptime',
    'The runs that confirmed it, out of the latest that counted. Our own faults never count.',
  ],
  Quote: ['check', 'The price and the wallet that an x402 endpoint names when it asks to be paid.'],
  Wallet: [
    'demand-credit',
    'The address that is paid: the payTo of a quote. Whoever holds it is the seller.',
  ],
  Check: ['check', 'Allow, caution, deny or unknown, for a URL and its quote, before you pay.'],
  Tier: ['tiers', 'The highest checklist that a service meets. Rank is by tier, then trust score.'],
  'Trust score': ['score', 'Is it real and working? From 0 to 100.'],
  AgentRank: ['agentrank', 'How does it compare? A scorecard from 0 to 1,000, always with its coverage.'],
  Coverage: ['agentrank', 'The share of a score that could be measured. The rest is unknown, not zero.'],
  Ceiling: [
    'agentrank',
    'The most that an AgentRank could be, if all that is unmeasured earned full points.',
  ],
  'Independent payer': ['demand', "A wallet that paid, and that the chain does not tie to the seller's own."],
  Standing: [
    'demand-standing',
    'What a payer weighs, from 0 to 1. “Payers by standing” adds these up, so it is at most their number.',
  ],
  List: ['lists', 'The services that one published rule picks in each run, in its order.'],
  'Reputation report': ['bureau', 'How did its work go? Signed, and made from what callers witnessed.'],
  Audit: ['audits', 'A signed reading of a skill or a tool list. Buying one raises no rating.'],
  Owner: ['owners', "Whoever has proven a service's domain or wallet, by a claim."],
  Case: ['owners', "An owner's dispute or a buyer's complaint. It ends in a written ruling."],
  Reply: ['owners', "An owner's answer, shown beside what it answers. It changes no figure."],
}

export function Glossary(): ReactNode {
  return (
    <Section id="words" title="Words">
      <Prose>
        <p>Each means one thing, on the site and in the API, and leads to its rule.</p>
      </Prose>
      <Entries
        entries={Object.entries(WORDS).map(([word, [rule, definition]]) => ({
          id: `word-${word.toLowerCase().replace(' ', '-')}`,
          term: (
            <a href={`#${rule}`} className="term">
              {word}
            </a>
          ),
          definition,
        }))}
      />
    </Section>
  )
}
