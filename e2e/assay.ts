import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { freePort } from '../test/free-port'
import { passableFolder } from '../test/passable-folder'

const NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --import=${pathToFileURL('e2e/api-tap.mjs')}`

/** The real command, in a process group of its own as in a terminal. */
export function assay(args, env, [program, ...prefix] = [process.execPath, 'cli/assay.mjs'], cwd = '.') {
  const child = spawn(program, [...prefix, ...args], {
    cwd,
    env: { ...process.env, ASSAY_BIND: '127.0.0.1', NODE_OPTIONS, ...env },
    detached: true,
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text
    })
  }
  const exited = once(child, 'close').then(([status]) => ({ status, ...output }))
  return {
    pid: child.pid,
    exited,
    printed: (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => pattern.test(output.stdout + output.stderr) && resolve()
        child.stdout.on('data', look)
        child.stderr.on('data', look)
        exited.then(({ stderr }) => reject(new Error(`It ended before printing ${pattern}:\n${stderr}`)))
        look()
      }),
    interrupt() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGINT')
      return exited
    },
  }
}

/** A data folder of a test's own, and the commands that it runs there. */
export class Instance {
  folder = passableFolder('assay-e2e-')
  #commands = []

  command(args, env = {}, program = undefined) {
    const command = assay(args, { ASSAY_DATA_DIR: this.folder, ASSAY_SANDBOX_NIGHTS: '3', ...env }, program)
    this.#commands.push(command)
    return command
  }

  async start(args = [], env = {}) {
    const port = await freePort()
    const site = this.command(['start', '--port', String(port), ...args], env)
    await site.printed(/Assay is serving/)
    return { ...site, url: `http://127.0.0.1:${port}` }
  }

  async remove() {
    for (const command of this.#commands) await command.interrupt()
    rmSync(this.folder, { recursive: true })
  }
}
