import type { Socket } from 'node:net'
import { type Script, serve } from './loopback'

/** An HTTP proxy that reaches nothing by itself. Forwarded requests go to `script`, and each CONNECT to `tunnel`. */
export async function serveProxy(script: Script, tunnel: (socket: Socket) => void = refuseTunnel(502)) {
  const proxy = await serve(script)
  const tunnels: { target?: string; credentials?: string }[] = []
  proxy.server.on('connect', ({ url, headers }, socket: Socket) => {
    tunnels.push({ target: url, credentials: headers['proxy-authorization'] })
    socket.on('end', () => socket.destroy())
    tunnel(socket)
  })
  return Object.assign(proxy, { tunnels })
}

export function refuseTunnel(status: number) {
  return (socket: Socket): void => void socket.end(`HTTP/1.1 ${status} No\r\ncontent-length: 0\r\n\r\n`)
}

export function acceptTunnel(then: (socket: Socket) => void) {
  return (socket: Socket): void => {
    socket.write('HTTP/1.1 200 Connection Established\r\n\r\n')
    then(socket)
  }
}
