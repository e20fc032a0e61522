import { createHash, createHmac, timingSafeEqual } from 'node:crypto'
import { SESSION_DAYS } from '@/lib/accounts/sessions'
import type { Config } from '@/lib/core/config'
import { addDays } from '@/lib/core/time'
import type { Bureau } from '@/lib/reputation/bureau'
import { accountIn, cookieName, tokenIn } from '../accounts/credentials'

/** Why a visitor may see the operator's pages. */
export type Access = 'sandbox' | 'token' | 'reviewer'

function isSame(one: string, other: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(one), digest(other))
}

export function isOperatorToken({ operatorToken }: Config, given: string | null): boolean {
  return operatorToken !== null && given !== null && isSame(operatorToken, given)
}

/** What a browser holds in the token's place. It ends by itself, and when the token is changed. */
function passUntil(token: string, expiry: number): string {
  return `${expiry}.${createHmac('sha256', token).update(`operator ${expiry}`).digest('base64url')}`
}

function passName(config: Config): string {
  return `${cookieName(config)}_operator`
}

/** The Set-Cookie value that lets a browser in, or with no time lets it out. */
export function passCookie(config: Config, now: Date | null): string {
  const expiry = now && addDays(now, SESSION_DAYS)
  const value =
    expiry && config.operatorToken
      ? `${passUntil(config.operatorToken, expiry.getTime())}; Expires=${expiry.toUTCString()}`
      : '; Max-Age=0'
  const secure = config.publicUrl.startsWith('https:') ? '; Secure' : ''
  return `${passName(config)}=${value}; Path=/; HttpOnly; SameSite=Lax${secure}`
}

function hasPass(config: Config, headers: Pick<Headers, 'get'>, now: Date): boolean {
  const cookie = new RegExp(`(?:^|; *)${passName(config)}=((\\d{1,15})\\.[^;]+)`)
  const [, pass, expiry] = cookie.exec(headers.get('cookie') ?? '') ?? []
  if (!config.operatorToken || !pass) return false
  return Number(expiry) > now.getTime() && isSame(pass, passUntil(config.operatorToken, Number(expiry)))
}

/** A sandbox is open to all until it is given a token. Null for anyone who may not look. */
export async function operatorAccess(bureau: Bureau, headers: Pick<Headers, 'get'>): Promise<Access | null> {
  const { config, now } = bureau
  if (config.mode === 'sandbox' && config.operatorToken === null) return 'sandbox'
  if (isOperatorToken(config, tokenIn(config, headers)) || hasPass(config, headers, now())) return 'token'
  // Anyone can sign in as one of the sandbox's reviewers.
  if (config.mode === 'sandbox') return null
  return (await accountIn(bureau, headers))?.reviewerName ? 'reviewer' : null
}
