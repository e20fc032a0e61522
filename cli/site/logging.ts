// Loaded by the site's process before Next.js, whose own errors go to the console.
import { subscribe } from 'node:diagnostics_channel'
import { captureConsole } from '../output'
import { logRequest } from './request-log'

captureConsole()
subscribe('http.server.request.start', (exchange) => logRequest(exchange as Parameters<typeof logRequest>[0]))
