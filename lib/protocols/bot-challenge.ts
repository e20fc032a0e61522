const CHALLENGE_HEADERS = ['cf-mitigated', 'x-vercel-mitigated', 'x-amzn-waf-action']
const CHALLENGE_PAGE =
  /<title>\s*(?:Just a moment|Attention Required|Vercel Security Checkpoint)|_cf_chl_opt|captcha-delivery\.com/i

/** Cloudflare, Vercel and AWS WAF each mark a challenge with a header. */
export function hasChallengeHeader(header: (name: string) => string | null): boolean {
  return CHALLENGE_HEADERS.some((name) => /challenge|captcha/i.test(header(name) ?? ''))
}

export function isChallengePage(body: string): boolean {
  return CHALLENGE_PAGE.test(body)
}
