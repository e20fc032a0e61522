import { CITE_SOURCES } from './cite-sources'
import { INBOX_TRIAGE } from './inbox-triage'
import { RELEASE_NOTES } from './release-notes'
import type { Sample } from './sample'
import { SHRINK_IMAGES } from './shrink-images'
import { TEAM_SKILLS } from './team-skills'
import { TIDE_CHARTS } from './tide-charts'

export const SAMPLES: readonly Sample[] = [
  CITE_SOURCES,
  TIDE_CHARTS,
  RELEASE_NOTES,
  INBOX_TRIAGE,
  TEAM_SKILLS,
  SHRINK_IMAGES,
]
