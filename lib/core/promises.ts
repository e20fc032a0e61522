/** Like Promise.all, but a failure is passed on only when the rest have ended, so none is at work during a retry. */
export async function allEnded(tasks: Promise<void>[]): Promise<void> {
  for (const task of await Promise.allSettled(tasks)) if (task.status === 'rejected') throw task.reason
}
