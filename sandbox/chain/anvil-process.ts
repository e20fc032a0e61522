import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'

export interface AnvilProcess {
  url: string
  close(): Promise<void>
}

/** Runs its arguments until its input closes, as it does when we end, kill -9 included. */
const UNTIL_INPUT_CLOSES = '"$@" & exec >&- 2>&-; read -r _; kill -9 $!; wait'

/** An anvil on a free loopback port. */
export async function spawnAnvil(flags: string[]): Promise<AnvilProcess> {
  const command = [binary(), '--host', '127.0.0.1', '--port', '0', '--color', 'never', ...flags]
  const shell = spawn('/bin/sh', ['-c', UNTIL_INPUT_CLOSES, 'sh', ...command], { detached: true })
  const closed = once(shell, 'close')
  async function close(): Promise<void> {
    shell.stdin.destroy()
    await closed
  }

  const listening = new Promise<string>((resolve, reject) => {
    let said = ''
    const hear = (chunk: Buffer): void => {
      said += chunk
      const address = /Listening on (\S+)\n/.exec(said)?.[1]
      if (!address) return
      // It goes on to log every call, and would stall if nobody read that.
      for (const output of [shell.stdout, shell.stderr]) output.off('data', hear).resume()
      resolve(`http://${address}`)
    }
    shell.stderr.on('data', hear)
    shell.stdout.on('data', hear).once('end', () => {
      close().then(() => reject(new Error(`anvil did not start: ${said.trim()}`)), reject)
    })
  })
  return { url: await listening, close }
}

/** The package's own launcher is one more process, which leaves anvil running when it is killed. */
function binary(): string {
  const launcher = createRequire(import.meta.url).resolve('@foundry-rs/anvil/package.json')
  const arch = process.arch === 'x64' ? 'amd64' : process.arch
  return createRequire(launcher).resolve(`@foundry-rs/anvil-${process.platform}-${arch}/bin/anvil`)
}
