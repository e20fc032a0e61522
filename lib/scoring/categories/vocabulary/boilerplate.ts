/** Skipped in text and terms alike, so that "search the web" matches "search web". */
export const FILLER_WORDS = 'a, an, the, your, my, our, any, all, of, to, s'

/** A phrase that starts with one of these also matches its -s and -ing forms. */
export const VERBS = `
  analyze, browse, build, buy, claim, compare, convert, create, deploy, discover, edit, evaluate, execute,
  extract, fetch, find, generate, manage, merge, parse, play, process, publish, query, read, remove, resize,
  roll, run, schedule, search, send, shorten, swap, translate, validate, verify
`

/** Phrases that hold a keyword but say nothing of the subject. They use up their words and score nothing. */
export const NEUTRAL_PHRASES = `
  crypto payment, cryptocurrency payment, blockchain payment, onchain payment, on chain payment,
  pay with crypto, pay in crypto, paid in crypto, usdc token, usdc on solana, usdc on ethereum,
  usdc on polygon, usdc on arbitrum, usdc on avalanche, x402 solana, x402 evm, solana mainnet,
  solana devnet, payment token, payment on solana, stablecoin payment, wallet required,
  access token, api token, auth token, authentication token, bearer token, oauth token, jwt token,
  refresh token, session token, bot token, design token, llm token, ai token, input token, output token,
  max token, per token, window token, fewer token, token usage, token count, token limit, token cost,
  token window, token efficient, token efficiency, token budget, token based, token optimization, token saving,
  model context protocol, context window, claude code, vs code, no code, low code, status code, error code,
  country code, language code, product code, promo code, discount code, by code,
  docker image, container image, in memory, memory usage, health check, api health, server health,
  in stock, out of stock, pre flight, in flight, time travel, security token, see documentation, see docs,
  on github, github hosted, github copilot, on vercel, on cloudflare, on aws, on azure, cloudflare workers,
  ad hoc, event bus, service bus, message bus, chain of command, cloud hosted, cloud based,
  canvas, io github, python sdk, typescript sdk, mcp sdk
`

/** Suggestive terms used so loosely that opening a description with one proves nothing. */
export const LOOSE_TERMS = `
  infrastructure, browsing, code, financial, marketplace, monitoring, python, sdk, developer, recipe, f1,
  comic, social, campaign, reasoning, screenshot, website, openapi, unity, ai chat, onchain, on chain,
  database, analytics, erp, inventory, container, cluster, hello, gift, federal, journal, chrome, outlook,
  linux, notification, structured data, problem solving, billing, compliance, phone number, flux,
  temperature, forecast, hosting, commit, metro, tour, steam, swap, bank, currency, nearby, timestamp,
  exercise, sleep, visualization, regular expression, text analysis, user authentication
`

/** A description that holds one of these is a stub, and the name and address beside it are leftovers. */
export const PLACEHOLDER_PHRASES = `
  non functional, not functional, work in progress, not ready, under construction, lorem ipsum,
  description of my mcp server, your description here
`

/** Capitals and cashtags that name a means of payment or a technology rather than a coin on offer. */
export const NOT_TICKERS = `
  usd, usdc, usdt, eur, eurc, api, jwt, llm, ai, gpt, mcp, oauth, oidc, sso, csrf, pat, id, http, css, ui
`
