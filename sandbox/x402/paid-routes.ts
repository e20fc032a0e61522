import { originOf } from '../catalogue/addresses'
import type { Service } from '../catalogue/types'

export interface PaidRoute {
  tool: string
  description: string
  method: 'GET' | 'POST'
  /** May hold one `:param`, named after the service's input. */
  path: string
  url: string
  /** As first listed, in millionths of a USDC. */
  price: number
}

export function paidRoutesOf(service: Service): PaidRoute[] {
  const priced = service.tools.filter((tool) => tool.length === 4)
  return priced.map(([tool, description, route, price]) => {
    const path = route.slice(route.indexOf('/'))
    return {
      tool,
      // A Bazaar has no field for the service's own description, so its first route carries that.
      description: tool === priced[0]?.[0] ? service.description : description,
      method: route.startsWith('GET') ? 'GET' : 'POST',
      path,
      url: originOf(service) + path,
      price,
    }
  })
}
