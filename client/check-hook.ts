import { messageOf } from '../lib/core/errors'
import { arrayOf, dig } from '../lib/core/json'
import { checkPath } from '../lib/core/paths'
import { type CheckAnswer, type CheckReason, POLICY_UNVERIFIED } from '../lib/policy/check/answer'
import { type CheckSettings, check, requireKnown, SETTINGS } from './check'
import { originOf } from './origin'

/** A function pays only by giving `true`. */
type Choice = 'pay' | 'refuse' | ((answer: CheckAnswer) => boolean | Promise<boolean>)

export interface CheckHookOptions extends CheckSettings {
  /** Both default to `refuse`. A denial, or a policy that could not be verified, is always refused. */
  onCaution?: Choice
  onUnknown?: Choice
  /** Hears of each answer, before anything is signed. */
  onCheck?(answer: CheckAnswer): unknown
  /** Where the requested URL was not seen, checks the one that the 402 names. That is only the seller's word. */
  trustResourceUrl?: boolean
}

/** Its types are those parts of the x402 client's that it reads, so that these stand without that package. */
export interface CheckHook {
  /** For `x402Client.onBeforePaymentCreation`. */
  (context: {
    paymentRequired: object
    selectedRequirements: object
  }): Promise<{ abort: true; reason: string } | undefined>
  /** For `x402HTTPClient.onPaymentRequired`, which alone is told what URL was requested. */
  onPaymentRequired(context: { paymentRequired: object; requestUrl: string }): Promise<void>
}

const URL_NOT_SEEN =
  'Assay cannot check this payment, since it was not told what URL was requested. Register hook.onPaymentRequired ' +
  'with the x402HTTPClient, before any other such hook.'

const MISPLACED =
  'Give the hook to x402Client.onBeforePaymentCreation, and hook.onPaymentRequired to x402HTTPClient.onPaymentRequired.'

function claimedUrl(paymentRequired: object, quote: object): string | undefined {
  const url =
    dig(paymentRequired, 'x402Version') === 1
      ? dig(quote, 'resource')
      : dig(paymentRequired, 'resource', 'url')
  return typeof url === 'string' ? url : undefined
}

/** The reasons that the buyer does not accept. Each kind is asked about, so that one cannot hide the other. */
async function objectionsTo(
  answer: CheckAnswer,
  choices: Record<'unknown' | 'caution', Choice>,
): Promise<CheckReason[]> {
  const final = answer.reasons.filter(({ code, effect }) => effect === 'deny' || code === POLICY_UNVERIFIED)
  if (final.length > 0) return final
  for (const [kind, choice] of Object.entries(choices)) {
    const reasons = answer.reasons.filter(({ effect }) => effect === kind)
    if (reasons.length === 0) continue
    const pays = typeof choice === 'function' ? (await choice(answer)) === true : choice === 'pay'
    if (!pays) return reasons
  }
  return []
}

/** Makes the official x402 client check each quote with Assay before it signs. If anything fails, nothing is signed. */
export function checkHook(options: CheckHookOptions): CheckHook {
  requireKnown(options, [...SETTINGS, 'onCaution', 'onUnknown', 'onCheck', 'trustResourceUrl'])
  const { onCaution = 'refuse', onUnknown = 'refuse', onCheck, trustResourceUrl, ...settings } = options
  if (![onCaution, onUnknown].every((one) => one === 'pay' || one === 'refuse' || typeof one === 'function'))
    throw new TypeError('onCaution and onUnknown must each be "pay", "refuse" or a function.')
  const bureau = originOf(settings.bureau)
  // The client hands both hooks the same object, so requests that overlap cannot be confused.
  const requested = new WeakMap<object, string>()

  const refusalOf = async (paymentRequired: object, quote: object): Promise<string | null> => {
    const url =
      requested.get(paymentRequired) ??
      (trustResourceUrl === true ? claimedUrl(paymentRequired, quote) : undefined)
    if (url === undefined) return URL_NOT_SEEN
    const answer = await check({ ...settings, url, quote })
    await onCheck?.(structuredClone(answer))
    const objections = await objectionsTo(answer, { unknown: onUnknown, caution: onCaution })
    const words = objections.map(({ code, text }) => `${text} (${code})`).join(' ')
    if (objections.length === 0) return null
    // Their words are left to the page, since this text may be read by a model that can pay.
    const page = bureau + checkPath(answer.url)
    const replies = arrayOf(answer.replies).length > 0 ? ` There is a reply at ${page}` : ''
    return `Assay's decision on ${answer.url} is ${answer.decision}. ${words}${replies}`
  }
  const hook = async (context: Parameters<CheckHook>[0]): ReturnType<CheckHook> => {
    const { paymentRequired, selectedRequirements } = context
    // In any other place the client would ignore a refusal, and pay.
    if (!selectedRequirements || 'paymentPayload' in context) throw new TypeError(MISPLACED)
    const reason = await refusalOf(paymentRequired, selectedRequirements).catch(
      (error: unknown) => `Assay could not check this payment. ${messageOf(error)}`,
    )
    return reason === null ? undefined : { abort: true, reason }
  }
  const onPaymentRequired: CheckHook['onPaymentRequired'] = async (context) => {
    if ('selectedRequirements' in context) throw new TypeError(MISPLACED)
    requested.set(context.paymentRequired, context.requestUrl)
  }
  return Object.assign(hook, { onPaymentRequired })
}
