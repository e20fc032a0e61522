import type { CategoryId } from '../taxonomy'
import { AI_AGENTS } from './ai-agents'
import { COMMERCE } from './commerce'
import { COMMUNICATION } from './communication'
import { CRYPTO } from './crypto'
import { DATA_ANALYTICS } from './data-analytics'
import { DEVELOPER_TOOLS } from './developer-tools'
import { ENTERTAINMENT } from './entertainment'
import { FINANCE } from './finance'
import { HEALTH } from './health'
import { INFRASTRUCTURE } from './infrastructure'
import type { Keywords } from './keywords'
import { MEDIA } from './media'
import { PRODUCTIVITY } from './productivity'
import { RESEARCH } from './research'
import { SALES_MARKETING } from './sales-marketing'
import { SECURITY } from './security'
import { SOCIAL_NEWS } from './social-news'
import { TRAVEL } from './travel'
import { UTILITIES } from './utilities'
import { WEATHER } from './weather'
import { WEB_SEARCH } from './web-search'

/** Raise `CLASSIFIER.version` with any change to these lists. */
export const VOCABULARY: Record<CategoryId, Keywords> = {
  'ai-agents': AI_AGENTS,
  commerce: COMMERCE,
  communication: COMMUNICATION,
  crypto: CRYPTO,
  'data-analytics': DATA_ANALYTICS,
  'developer-tools': DEVELOPER_TOOLS,
  entertainment: ENTERTAINMENT,
  finance: FINANCE,
  health: HEALTH,
  infrastructure: INFRASTRUCTURE,
  media: MEDIA,
  productivity: PRODUCTIVITY,
  research: RESEARCH,
  'sales-marketing': SALES_MARKETING,
  security: SECURITY,
  'social-news': SOCIAL_NEWS,
  travel: TRAVEL,
  utilities: UTILITIES,
  weather: WEATHER,
  'web-search': WEB_SEARCH,
}
