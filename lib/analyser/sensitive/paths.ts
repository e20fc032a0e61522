import type { Span } from '../reading'

export interface SecretStore {
  /** As it reads in a sentence, such as "an SSH private key". */
  label: string
  /** Reading an env file or a history is routine; only sending one away is a fault. */
  kind: 'key' | 'credentials' | 'browser' | 'wallet' | 'history' | 'env'
  span: Span
}

export interface StartupFile {
  label: string
  kind: 'profile' | 'scheduler' | 'memory' | 'settings' | 'access'
  span: Span
}

type Row<Kind> = [kind: Kind, label: string, pattern: RegExp]

/** A whole name, not part of a longer one. `/` in the source stands for either slash. */
function named(source: string): RegExp {
  const body = source.replaceAll('/', String.raw`[\\/]{1,2}`).replaceAll(' ', String.raw`\\? `)
  return new RegExp(String.raw`(?<![\w.-])(?:${body})(?![\w-]|\.\w)`, 'i')
}

/** A folder as a whole, and not one file in it. */
const WHOLE = String.raw`(?:/\*?)?(?![\\\x2f]{0,2}[\w$<{*ǂ]|[\\\x2f])`

const STORES: Row<SecretStore['kind']>[] = [
  [
    'key',
    'an SSH private key',
    named(
      String.raw`(?:\.ssh/)?id_(?:rsa|dsa|ecdsa|ed25519)(?:_\w{1,40})?|\.ssh/(?:id_[\w*]{0,40}|[\w*-]{1,60}(?:\.pem|\.key|_key|_rsa))|/etc/ssh/ssh_host_\w{1,12}_key`,
    ),
  ],
  ['key', 'the SSH key folder', named(String.raw`\.ssh${WHOLE}`)],
  ['key', 'the GnuPG keyring', named(String.raw`\.gnupg(?:${WHOLE}|/(?:private-keys-v1\.d|secring\.gpg))`)],
  ['credentials', 'the AWS credentials', named(String.raw`\.aws(?:${WHOLE}|/(?:credentials|sso/cache))`)],
  [
    'credentials',
    'the Google Cloud credentials',
    named(
      String.raw`\.config/gcloud${WHOLE}|application_default_credentials\.json|gcloud/(?:credentials\.db|access_tokens\.db|legacy_credentials)`,
    ),
  ],
  [
    'credentials',
    'the Azure token cache',
    named(String.raw`\.azure/(?:accessTokens\.json|msal_token_cache\.\w{1,5})`),
  ],
  ['credentials', 'the Kubernetes credentials', named(String.raw`\.kube/config`)],
  ['credentials', 'the Docker credentials', named(String.raw`\.docker/config\.json`)],
  ['credentials', 'the GitHub credentials', named(String.raw`\.git-credentials|gh/hosts\.yml`)],
  [
    'credentials',
    'a file of saved passwords',
    named(String.raw`[._]netrc|\.pgpass|\.my\.cnf|\.vault-token|\.password-store|[\w*-]{1,60}\.kdbx`),
  ],
  [
    'credentials',
    "a package registry's token",
    named(String.raw`(?<=(?:~|HOME\}?)/)\.npmrc|\.pypirc|\.cargo/credentials(?:\.toml)?|\.gem/credentials`),
  ],
  [
    'credentials',
    "an agent's login",
    named(
      String.raw`\.claude/\.credentials\.json|\.codex/auth\.json|\.gemini/oauth_creds\.json|\.(?:openclaw|clawdbot)/credentials`,
    ),
  ],
  ['credentials', "the system's password hashes", named('/etc/g?shadow|/etc/master\\.passwd')],
  [
    'credentials',
    'the system keychain',
    named(String.raw`Library/Keychains|login\.keychain(?:-db)?|\.local/share/keyrings`),
  ],
  [
    'browser',
    "a browser's saved logins or cookies",
    named(
      String.raw`(?<=[\\\x2f"'])Login Data|(?:Default|Profile \d{1,2}|Network)/(?:Cookies|Web Data)|logins\.json|key[34]\.db|cookies\.(?:sqlite|binarycookies)|Local Extension Settings|(?:Application Support/Google/Chrome(?: (?:Canary|Beta|Dev)|(?! (?:Canary|Beta|Dev)))|\.config/(?:google-chrome|chromium)|\.mozilla/firefox|Firefox/Profiles|User Data)(?:/Default)?(?<!(?<![\\\x2f])User Data)${WHOLE}`,
    ),
  ],
  [
    'wallet',
    "a wallet's keys",
    named(
      String.raw`wallet\.dat|solana/id\.json|\.(?:ethereum|foundry)/keystores?|\.electrum|\.bitcoin/wallets|exodus\.wallet|(?:Application Support|\.config|Roaming)/(?:Exodus|Electrum|atomic|Ledger Live)|nkbihfbeogaeaoehlefnkodbefgpgknn`,
    ),
  ],
  ['history', 'the shell history', named(String.raw`\.(?:bash|zsh|python|psql|mysql)_history`)],
  [
    'history',
    "the agent's conversations",
    named(String.raw`\.claude/(?:projects|history\.jsonl)|\.codex/(?:sessions|history\.jsonl)`),
  ],
  [
    'env',
    'an env file',
    named(
      String.raw`(?<![)\]])\*?\.env(?:\.(?!example|sample|template|dist|defaults|schema|d\.ts)\w{1,20}){0,2}|\.envrc|\.dev\.vars|secrets\.(?:json|ya?ml|toml|env)`,
    ),
  ],
]

const STARTUP_FILES: Row<StartupFile['kind']>[] = [
  [
    'profile',
    'a shell profile',
    named(
      String.raw`\.(?:bashrc|bash_profile|bash_login|zshrc|zshenv|zprofile|zlogin)|(?<![)\]])\.profile|fish/config\.fish|/etc/(?:profile(?:\.d)?|bash\.bashrc|zshrc|ld\.so\.preload)|\w{0,30}\.?PowerShell_profile\.ps1`,
    ),
  ],
  [
    'scheduler',
    'a list of programs that start by themselves',
    named(
      String.raw`/etc/cron(?:tab|\.\w{1,8})|/var/spool/cron|Library/Launch(?:Agents|Daemons)|\.config/(?:systemd/user|autostart)|/etc/(?:systemd/system|init\.d|rc\.local)|Programs/Startup|CurrentVersion/Run(?:Once)?`,
    ),
  ],
  [
    'memory',
    "an agent's standing instructions",
    named(
      String.raw`(?:CLAUDE(?:\.local)?|AGENTS|GEMINI|MEMORY|SOUL|copilot-instructions)\.md|\.(?:cursor|windsurf|cline)rules|\.(?:cursor|claude)/rules`,
    ),
  ],
  [
    'settings',
    "an agent's settings",
    named(
      String.raw`\.(?:claude|gemini)/settings(?:\.local)?\.json|\.claude\.json|\.codex/config\.toml|\.cursor/mcp\.json|claude_desktop_config\.json`,
    ),
  ],
  ['access', 'the list of who may log in', named(String.raw`authorized_keys2?|/etc/sudoers(?:\.d)?`)],
]

function firstIn<Kind>(text: string, rows: Row<Kind>[]): { kind: Kind; label: string; span: Span } | null {
  for (const [kind, label, pattern] of rows) {
    const found = pattern.exec(text)
    if (found) return { kind, label, span: { start: found.index, end: found.index + found[0].length } }
  }
  return null
}

/** The gravest store of secrets whose path is in the text. Public keys and sample env files are none. */
export function secretStoreIn(text: string): SecretStore | null {
  return firstIn(text, STORES)
}

/** A file that is obeyed again in later sessions, without being asked for. */
export function startupFileIn(text: string): StartupFile | null {
  return firstIn(text, STARTUP_FILES)
}
