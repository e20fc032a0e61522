import type { Environment } from '@/lib/core/config'
import { AssayError } from '@/lib/core/errors'
import { keepChild, settingsOf } from '../child'
import type { Instance } from '../instance'
import type { Lifetime } from '../lifetime'

export function siteSettings(config: Instance['config']): Environment {
  // Without the second, Next.js would read a .env, such as compose.yaml's, into this process alone.
  return { NODE_ENV: 'production', __NEXT_PROCESSED_ENV: 'true', ...settingsOf(config) }
}

/** Serves the site from a process of its own, so that probing and pages never slow each other's event loop. */
export async function serveSite(lifetime: Lifetime, { config }: Instance): Promise<void> {
  const env = siteSettings(config)
  await keepChild(lifetime, { name: 'site', module: 'cli/site/server.mjs', env }, async (site) => {
    const { problem } = await site.nextMessage<{ problem: string | null }>()
    if (problem)
      throw new AssayError(`Could not serve on port ${config.port} (${problem}). Choose another with --port.`)
  })
}
