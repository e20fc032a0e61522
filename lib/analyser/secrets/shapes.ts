import { kindOfHost } from '../sensitive/hosts'
import type { Candidate } from './secretlint'

const ASSIGNED = String.raw`["']?[ \t]{0,8}(?::|=>?|:=)[ \t]{0,8}["']?`

function token(shape: RegExp): RegExp {
  return new RegExp(String.raw`(?<![A-Za-z\d_])(?<secret>${shape.source})(?![\w-])`, 'dg')
}

function named(name: string, shape: string): RegExp {
  return new RegExp(`(?:${name})${ASSIGNED}(?<secret>${shape})(?![\\w/+(.-])`, 'dgi')
}

function isServiceRole(jwt: string): boolean {
  return /"role"\s*:\s*"service_role"/.test(payloadOf(jwt)) && !payloadOf(jwt).includes('supabase-demo')
}

function payloadOf(jwt: string): string {
  return Buffer.from(jwt.split('.')[1] ?? '', 'base64url').toString()
}

/** The first accounts of Hardhat and anvil, which every tutorial prints. */
const TEST_WALLETS =
  /^(?:0x)?(?:ac0974bec39a17e3|59c6995e998f97a5|5de4111afa1a4b94|7c852118294e51e6|47e179ec19748859)/i

type Shape = [label: string, pattern: RegExp, holds?: (groups: Record<string, string>) => boolean]

/** What secretlint lacks. Publishable keys, such as Stripe's `pk_` and Supabase's anon key, are left out. */
const SHAPES: Shape[] = [
  [
    'a private key',
    /-----BEGIN (?:[A-Z\d]{2,9} )?PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+,>#]|\\[rn]){0,80}(?<secret>[A-Za-z\d+/]{40}(?:[A-Za-z\d+/=\s]|\\[rn]){20,12000})/dg,
  ],
  ['an AWS access key', token(/A[KS]IA[A-Z\d]{16}/)],
  ['an AWS secret key', named('secret_?access_?key|aws_?secret(?:_?key)?', '[A-Za-z\\d/+]{40}')],
  [
    'an Azure storage key',
    named('AccountKey', '[A-Za-z\\d/+]{86}=='),
    ({ secret }) => !secret?.startsWith('Eby8vdM0'),
  ],
  ['a Stripe secret key', token(/[sr]k_live_[A-Za-z\d]{20,250}/)],
  // The one left out is printed in Svix's manual, and in those of the services that use it.
  ["a webhook's signing secret", token(/whsec_(?!MfKQ9r8G)[A-Za-z\d]{32,64}/)],
  ['an Anthropic key', token(/sk-ant-[a-z]{3,5}\d\d-[\w-]{40,200}/)],
  ['an OpenAI key', token(/sk-(?:(?:proj|svcacct|admin)-[\w-]{40,200}|[A-Za-z\d]{48})/)],
  ['an OpenRouter key', token(/sk-or-v1-[a-f\d]{64}/)],
  ['a Google OAuth secret', token(/GOCSPX-[\w-]{28}/)],
  // The same shape is published in every Firebase and Maps page, so only its name can make it a secret.
  ['a Google API key', named('(?:gemini|google)_?(?:api_?)?key|x-goog-api-key', 'AIza[\\w-]{35}')],
  ['a GitLab token', token(/gl(?:pat|dt|rt)-[\w-]{20,100}/)],
  ['a Hugging Face token', token(/hf_[A-Za-z\d]{34}/)],
  ['a Groq key', token(/gsk_[A-Za-z\d]{52}/)],
  ['an xAI key', token(/xai-[A-Za-z\d]{80}/)],
  ['a PyPI token', token(/pypi-AgE[\w-]{50,400}/)],
  ['a DigitalOcean token', token(/do[opr]_v1_[a-f\d]{64}/)],
  ['a Docker token', token(/dckr_pat_[\w-]{27,64}/)],
  ['a Sentry token', token(/sntry[su]_[\w+/=]{60,400}/)],
  ['a Notion token', token(/ntn_[A-Za-z\d]{46}/)],
  ['a Supabase secret key', token(/sbp_[a-f\d]{40}|sb_secret_[\w-]{30,64}/)],
  [
    'a Supabase service key',
    token(/eyJ[\w-]{10,200}\.eyJ[\w-]{10,800}\.[\w-]{40,90}/),
    ({ secret = '' }) => isServiceRole(secret),
  ],
  ['a Telegram bot token', /(?<!\d)\d{8,10}:(?<secret>AA[\w-]{33})(?![\w-])/dg],
  ['a Discord webhook', /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/(?<secret>[\w-]{60,80})/dg],
  [
    "a wallet's private key",
    named('private_?key|wallet_?(?:key|secret)', '(?:0x)?[a-f\\d]{64}|[1-9A-Za-z]{86,88}'),
    ({ secret = '' }) => !TEST_WALLETS.test(secret),
  ],
  [
    'a password in an address',
    /:\/\/[\w.%-]{0,100}:(?<secret>[\w%!*+=~^.-]{10,200})@(?<host>[\w-]{1,63}\.[\w.-]{1,200})/dg,
    ({ secret = '', host = '' }) =>
      /\d/.test(secret) && !/pass|secret|token/i.test(secret) && kindOfHost(host) !== 'local',
  ],
]

export function shapedCandidates(text: string): Candidate[] {
  return SHAPES.flatMap(([label, pattern, holds]) =>
    [...text.matchAll(pattern)].flatMap(({ groups = {}, indices }) => {
      const [start, end] = indices?.groups?.secret ?? [0, 0]
      return holds?.(groups) === false ? [] : [{ label, span: { start, end } }]
    }),
  )
}

const CREDENTIAL = new RegExp(
  `(?:(?:key|token|secret|password|passwd)${ASSIGNED}|Bearer |Basic )(?<secret>(?=[\\w+/.-]{0,40}\\d)[\\w+/.=-]{16,2000})`,
  'gi',
)

/** Values that are too shapeless for a finding, and too likely to be secrets to publish. */
export function possibleSecrets(text: string): string[] {
  const values = [...text.matchAll(CREDENTIAL)].map(({ groups }) => groups?.secret ?? '')
  return values.filter((value) => /[a-z]\d+[a-z]+\d/i.test(value))
}
