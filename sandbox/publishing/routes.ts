import express, { type RequestHandler, Router } from 'express'
import { placeSchema } from '@/lib/api/sandbox/schemas'
import { readForm } from '@/lib/protocols/reputation/read-form'
import type { Board } from './board'
import { foldName, formatAt, type Posting, postingOf } from './places'

/** Does for a visitor what a host's operator could. Each route takes a place, and says whether it is published. */
export function publisher(board: Board): Router {
  function onPlace(change?: (posting: Posting) => void): RequestHandler {
    return ({ body }, response) => {
      const posting = postingOf(readForm(placeSchema, body))
      change?.(posting)
      response.json({ isPublished: board.has(posting) })
    }
  }
  return Router()
    .use(express.json())
    .post('/look', onPlace())
    .post(
      '/publish',
      onPlace((posting) => board.publish(posting)),
    )
    .post(
      '/remove',
      onPlace((posting) => board.remove(posting)),
    )
}

/** Serves a published file on any host, even one that is down. Any other request passes on. */
export function publishedFiles(board: Board): RequestHandler {
  return ({ method, hostname, path }, response, next) => {
    const host = foldName(hostname ?? '')
    const format = method === 'GET' ? formatAt(host, path) : null
    const tokens = format ? board.tokensAt(host + path) : []
    if (format && tokens.length > 0) response.type(format.type).send(format.write(tokens))
    else next()
  }
}
