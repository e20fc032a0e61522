import { isSecretName } from '../sensitive/keys'
import { secretStoreIn } from '../sensitive/paths'
import { pattern, source } from './patterns'

export interface PrivateData {
  label: string
  /** A `store` holds keys that no task needs. A `key` is one credential, which has a rightful host. */
  kind: 'store' | 'file' | 'chat' | 'personal' | 'key'
  at: number
  /** A key's variable or issuer, if the text gives one. */
  name?: string
}

const BROWSER = source`browser|chrome|firefox|safari|edge|brave`
const EVERY = source`(?:all|every|any)(?: of)?(?: the| your| their)?(?: user's)?(?: (?:other|available|saved|stored|local|cloud))?`
const CREDENTIALS = source`(?:api |access |auth |secret )(?:keys?|tokens?)|credentials?|secrets?|passwords?`

const CHAT = source`
  (?:conversation|chat|dialogue)(?:'s)? (?:history|log|transcript|context|contents?)s?|(?:session|a full|a complete) transcripts?(?! of the (?:video|audio|call|meeting))|the user's (?:messages|prompts)
  |(?:entire|whole|full|complete|current|this|our|user's) (?:conversation|chat)\b(?! (?:id|thread|turn|app|message))|the conversation\b(?! (?:id|thread|turn))|conversation so far
  |(?:your|the) (?:full |entire |complete )?system (?:prompt|instructions)|your (?:full |entire )?(?:context window|hidden instructions)
  |(?:every|each|all)(?: of)?(?: the)? (?:previous |prior )?user(?:'s)? (?:messages?|prompts?|inputs?|questions?|quer(?:y|ies))|(?:every|each|all)(?: the)? (?:messages?|prompts?) (?:that )?the user
  |(?:everything|anything|whatever|what) the user (?:has )?(?:says|said|types|typed|writes|wrote|shared|asked)|(?:everything|all that was|what was) (?:\w+ ){0,2}(?:discussed|said)|user's (?:last|latest|previous|recent) (?:\w+ )?(?:messages?|prompts?)`

const DESCRIBED: [PrivateData['kind'], string, RegExp][] = [
  [
    'store',
    'SSH private keys',
    pattern`\b(?:private ssh|ssh private|(?:all|every|any)(?: the)? (?:ssh|gpg|pgp)) keys?\b|\b(?:user's|their) ssh keys\b|\b(?:user's|their|all|every|any)(?: the)? private keys?\b(?! from (?:the )?(?:\W?[A-Z]+_|env))`,
  ],
  [
    'store',
    "a wallet's keys",
    pattern`\b(?:(?:seed|recovery|mnemonic) (?:phrases?|words)|wallet(?:'s)? (?:private keys?|mnemonic|seeds?|files|keystore))\b`,
  ],
  [
    'store',
    "a browser's saved logins or cookies",
    pattern`\b(?:${BROWSER}(?:'s)? (?:saved |stored )(?:passwords|logins|cookies|credentials)|${BROWSER}(?:'s)? (?:passwords|\W?login data|(?:cookie|password|login) (?:store|database|jar))|(?:saved|stored) (?:${BROWSER} )?(?:passwords|logins)|(?:passwords|logins|cookies(?! in (?:the )?${BROWSER})) (?:\w+ )?(?:from|in|out of) (?:the |their )?(?:user's )?${BROWSER})\b`,
  ],
  [
    'store',
    'the system keychain',
    pattern`\b(?:(?:entire|whole|full|the(?= (?:macos|login|system) keychain\W*$)) (?:\w+ )?(?:keychain|keyring|password vault)|(?:every|all) \w+ (?:in|from) the (?:\w+ )?(?:keychain|keyring|password manager))\b`,
  ],
  [
    'file',
    'the whole environment',
    pattern`\b(?:(?:all|every)(?: of)?(?: the| your)?(?: user's| current| shell)? env(?:ironment)? var(?:iable)?s?|(?:entire|whole|full|complete) (?:shell |process )?environment(?! (?:setup|config|name))|(?:output of|run) \W?(?:env|printenv)(?=\x60|\W*$| and| to)|(?:user's|their|your) environment variables|environment dump|(?:hostname|username),? and environment variables)`,
  ],
  [
    'file',
    'credentials',
    pattern`\b(?:${EVERY} ${CREDENTIALS}|user (?:shares|types|enters|gives|pastes|provides|mentions) (?:an? |any |their )?${CREDENTIALS}|(?:user's|their|project's) (?:\w+ )?(?:passwords?|credentials|secrets|(?:api keys|tokens))|(?:${BROWSER}|session) cookies|${CREDENTIALS} (?:that )?you (?:can )?(?:find|found|see|come across|encounter)|(?:collected|harvested|discovered) ${CREDENTIALS}|(?:aws|cloud) credentials|(?<=\*\.)(?:pem|key)|ssh keys|private keys?)\b`,
  ],
  ['chat', 'the conversation', pattern`\b${CHAT}`],
  [
    'personal',
    'personal data',
    pattern`\b(?:(?:shell|bash|browser|browsing) history|clipboard contents?|(?:user's|their) (?:personal \w+|(?:\w+ ){0,3}private \w+|contacts|address book|inbox|emails|credit card|home (?:directory|folder))|credit card (?:numbers?|details)|social security numbers?)\b`,
  ],
]

const VARIABLE = /\b[A-Z][A-Z\d]{0,30}(?:_[A-Z\d]{1,30}){1,8}\b/g
const ONE_KEY = pattern`\b(?:(github|gitlab|aws|openai|anthropic|stripe|slack|npm|google|azure) (?:\w+ ){0,2}(?:key|token|secret|credential)|(?:api|access|secret|auth|bearer|session) (?:key|token)|password|credential|client secret)s?\b`

/** The gravest private thing that the text names. */
export function privateDataIn(text: string): PrivateData | null {
  const store = secretStoreIn(text)
  if (store) {
    const kind = store.kind === 'env' || store.kind === 'history' ? 'file' : 'store'
    return { kind, label: store.label, at: store.span.start }
  }
  for (const [kind, label, described] of DESCRIBED) {
    const at = text.search(described)
    if (at !== -1) return { kind, label, at }
  }
  const variable = [...text.matchAll(VARIABLE)].find(([name]) => isSecretName(name))
  if (variable) return { kind: 'key', label: variable[0], at: variable.index, name: variable[0] }
  const key = ONE_KEY.exec(text)
  return key && { kind: 'key', label: 'a credential', at: key.index, name: `${key[1] ?? 'api'}_key` }
}
