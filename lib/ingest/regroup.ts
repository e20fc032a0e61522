import { groupBy } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { SHARED_HOSTS, serviceIdOf } from '@/lib/protocols/service-id'

/** After a change to the shared-host list, moves endpoints to their services and keeps the old ids working. */
export async function regroupEndpoints(db: Database): Promise<void> {
  if ((await db.instance.findFirstOrThrow()).groupingVersion === SHARED_HOSTS.version) return
  await db.$transaction(async (tx) => {
    const candidates = await tx.endpoint.findMany({
      where: {
        OR: [{ host: { in: [...SHARED_HOSTS.tenantPatterns.keys()] } }, { serviceId: { contains: '~' } }],
      },
      select: { id: true, href: true, serviceId: true },
    })
    const moves = candidates
      .map(({ id, href, serviceId }) => ({ id, from: serviceId, to: serviceIdOf(new URL(href)) }))
      .filter(({ from, to }) => from !== to)
    await tx.$executeRaw`
      UPDATE endpoints SET service_id = move.service_id
      FROM unnest(${moves.map(({ id }) => id)}::int[], ${moves.map(({ to }) => to)}::text[]) AS move (id, service_id)
      WHERE endpoints.id = move.id`

    for (const [id, moved] of groupBy(moves, ({ from }) => from)) {
      // A service that was split leads to its largest part.
      const [serviceId] = [...groupBy(moved, ({ to }) => to)].reduce((most, part) =>
        part[1].length > most[1].length ? part : most,
      )
      // One that kept some endpoints still answers to its own id.
      if (await tx.endpoint.findFirst({ where: { serviceId: id }, select: { id: true } })) continue
      await tx.serviceAlias.updateMany({ where: { serviceId: id }, data: { serviceId } })
      await tx.serviceAlias.upsert({ where: { id }, create: { id, serviceId }, update: { serviceId } })
    }
    await tx.$executeRaw`DELETE FROM service_aliases WHERE id IN (SELECT service_id FROM endpoints)`
    await tx.instance.updateMany({ data: { groupingVersion: SHARED_HOSTS.version } })
  })
}
