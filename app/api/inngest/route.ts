import type { NextRequest } from 'next/server'
import { createHandler, type InngestHandler } from '@/inngest/handler'
import { admitInngestCall } from '@/lib/api/inngest'
import { route } from '@/lib/api/respond'
import { Refusal } from '@/lib/core/errors'
import { siteBureau, siteContext } from '@/lib/runs/site-context'

let handler: InngestHandler | undefined

function forward(method: 'GET' | 'POST' | 'PUT'): (request: NextRequest) => Promise<Response> {
  return route(async (request) => {
    const context = siteContext()
    if (!context.config.usesInngest) {
      throw new Refusal(
        404,
        'inngest_off',
        'Inngest is not configured, so runs happen in-process. Set INNGEST_SIGNING_KEY to use it.',
      )
    }
    const admitted = await admitInngestCall(siteBureau(), request)
    handler ??= createHandler(context)
    // The SDK reads nothing that a plain Request lacks.
    return handler[method](admitted as NextRequest, undefined)
  })
}

export const GET = forward('GET')
export const POST = forward('POST')
export const PUT = forward('PUT')
