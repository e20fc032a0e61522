import { Router } from 'express'
import type { Clock } from '../clock'
import { repositoryIdOf, timestampOf } from './fields'
import { API_HOST } from './replies'

const PER_PAGE = { usual: 30, most: 100 }

/** The repository of a service's code. Nights count from 0, as in the catalogue. */
interface Project {
  /** `owner/name`. */
  fullName: string
  formerName?: string
  homepage: string | null
  licence: string | null
  releases?: { from: number; every: number; until?: number }
  isArchived?: true
}

/** The catalogue also names stormquill/storms, which has been deleted. */
const PROJECTS: Project[] = [
  {
    fullName: 'findwell/search',
    homepage: 'http://findwell.test',
    licence: 'Apache-2.0',
    releases: { from: -395, every: 14 },
  },
  {
    fullName: 'tidewatch/tides',
    homepage: 'http://api.tidewatch.test/docs',
    licence: 'MIT',
    releases: { from: -300, every: 70 },
  },
  {
    fullName: 'lintlamprey/lint',
    formerName: 'lamprey-labs/lint',
    homepage: 'lintlamprey.test',
    licence: 'MPL-2.0',
    releases: { from: -200, every: 30 },
  },
  {
    fullName: 'rowrunnel/sql',
    homepage: 'http://rowrunnel.test',
    licence: 'NOASSERTION',
    releases: { from: -150, every: 21 },
  },
  {
    fullName: 'folioflint/pdf',
    homepage: 'http://folioflint.test',
    licence: null,
    releases: { from: -340, every: 60, until: -160 },
  },
  { fullName: 'paperheron/papers', homepage: 'http://paperheron.test', licence: 'GPL-3.0' },
  { fullName: 'cachecoot/cache', homepage: 'http://cachecoot.test', licence: null },
  {
    fullName: 'seriessiskin/metrics',
    homepage: 'http://seriessiskin.test',
    licence: 'BSD-3-Clause',
    releases: { from: -700, every: 90, until: -430 },
    isArchived: true,
  },
  // A popular library, which testtapir.test names as if it were its own.
  {
    fullName: 'ironbark/harness',
    homepage: 'http://ironbark.test',
    licence: 'MIT',
    releases: { from: -900, every: 7 },
  },
  // Only a claim can tie these two: the first has no homepage, and no verified listing names the second.
  { fullName: 'tinkerbay/json-tools', homepage: null, licence: 'MIT', releases: { from: -100, every: 45 } },
  {
    fullName: 'docdipper-dev/docs',
    homepage: 'http://docdipper.test',
    licence: 'Apache-2.0',
    releases: { from: -250, every: 28 },
  },
]

function repositoryReply(project: Project): object {
  const { fullName, homepage, licence, isArchived = false } = project
  const [owner, name] = fullName.split('/')
  return {
    id: repositoryIdOf(fullName),
    name,
    full_name: fullName,
    owner: { login: owner, type: 'Organization' },
    private: false,
    visibility: 'public',
    html_url: `https://github.com/${fullName}`,
    homepage,
    archived: isArchived,
    default_branch: 'main',
    license: licence && {
      key: licence === 'NOASSERTION' ? 'other' : licence.toLowerCase(),
      spdx_id: licence,
    },
  }
}

/** The newest first. */
function releasesReply({ releases }: Project, clock: Clock): object[] {
  if (!releases) return []
  const { from, every, until = Infinity } = releases
  const length = Math.floor((Math.min(clock.night, until) - from) / every) + 1
  return Array.from({ length }, (_, index) => {
    const date = timestampOf(clock.startOf(from + index * every))
    return {
      tag_name: `v1.${index}.0`,
      draft: false,
      prerelease: false,
      created_at: date,
      published_at: date,
    }
  }).reverse()
}

/** What GitHub's REST API tells of the services' repositories. Any other request passes on. */
export function projectsApi(clock: Clock): Router {
  const router = Router()
  for (const project of PROJECTS) {
    const byId = `/repositories/${repositoryIdOf(project.fullName)}`
    const own = Router()
      .get('/', (_request, response) => void response.json(repositoryReply(project)))
      .get('/releases', ({ query }, response) => {
        const count = Math.min(Number(query.per_page) || PER_PAGE.usual, PER_PAGE.most)
        response.json(releasesReply(project, clock).slice(0, count))
      })
    router.use([`/repos/${project.fullName}`, byId], own)
    if (project.formerName)
      router.use(`/repos/${project.formerName}`, ({ url }, response) =>
        response.redirect(301, `http://${API_HOST}${byId}${url === '/' ? '' : url}`),
      )
  }
  return router
}
