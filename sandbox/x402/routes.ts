import express, { type Request, type RequestHandler, Router } from 'express'
import { runTool } from '../behaviour/tools'
import type { Service, X402Offer } from '../catalogue/types'
import type { Clock } from '../clock'
import { delay } from '../hosting/delay'
import { gate } from '../hosting/gate'
import { manifest } from './discovery'
import { localFacilitator, type Till } from './facilitator'
import { type PaidRoute, paidRoutesOf } from './paid-routes'
import { v1Paywall } from './v1-paywall'
import { v2Paywall } from './v2-paywall'

export function x402Routes(
  service: Service,
  offer: X402Offer,
  clock: Clock,
  till: Till,
  waits: RequestHandler[] = [delay(service, clock)],
): Router {
  const router = Router()
  const facilitator = localFacilitator(offer.bazaars[0] ?? 'private', till)
  const entry = [...waits, gate(service), express.json()]
  if (offer.needsBody) entry.push(requireInput(service))

  for (const route of paidRoutesOf(service)) {
    const paywall = (offer.version === 1 ? v1Paywall : v2Paywall)(service, route, clock, facilitator)
    const handlers = [...entry, unlessFree(paywall, service, route, clock), deliver(service, route, clock)]
    // Express would run a GET route for HEAD, which the SDK's paywall lets through.
    router.all(route.path, onlyMethod(route.method), ...handlers)
  }
  if (offer.manifestOnly) {
    router.get('/.well-known/x402', (_request, response) => {
      response.json(manifest(service))
    })
  }
  return router
}

function onlyMethod(method: string): RequestHandler {
  return (request, response, next) => {
    if (request.method === method) next()
    else
      response
        .status(405)
        .set('Allow', method)
        .json({ error: `Use ${method}` })
  }
}

function requireInput(service: Service): RequestHandler {
  return (request, response, next) => {
    if (inputOf(request, service) !== undefined) next()
    else response.status(400).json({ error: `The body needs a string field "${service.input[0]}"` })
  }
}

function unlessFree(
  paywall: RequestHandler,
  { character }: Service,
  route: PaidRoute,
  clock: Clock,
): RequestHandler {
  return (request, response, next) => {
    const free =
      character?.kind === 'answers-free' && character.tool === route.tool && clock.night >= character.from
    return free ? next() : paywall(request, response, next)
  }
}

function deliver(service: Service, route: PaidRoute, clock: Clock): RequestHandler {
  return (request, response) => {
    response.json(runTool(service, route.tool, inputOf(request, service) ?? service.input[1], clock.night))
  }
}

function inputOf(request: Request, { input: [name] }: Service): string | undefined {
  const value: unknown = request.params[name] ?? request.body?.[name] ?? request.query[name]
  return typeof value === 'string' ? value : undefined
}
