const JUDGING_MS = 30_000

// Some versions of Node cancel a reply's body when its clone is collected.
const clones = new WeakMap<Response, Response>()

/** Lends a copy of a reply for a limited time, so that an endless stream is not held for ever. */
export async function withCopy<Judgment>(
  reply: Response,
  read: (copy: Response) => Promise<Judgment>,
): Promise<Judgment> {
  const clone = reply.clone()
  clones.set(reply, clone)
  // The reader stays ours, so that we can let go whatever the judge is doing.
  const reader = clone.body?.getReader()
  const body =
    reader &&
    new ReadableStream({
      async pull(stream) {
        const { done, value } = await reader.read()
        if (done) stream.close()
        else stream.enqueue(value)
      },
    })
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(
      () => reject(new Error(`The judge took more than ${JUDGING_MS / 1000} s.`)),
      JUDGING_MS,
    )
  })
  try {
    return await Promise.race([read(new Response(body, clone)), late])
  } finally {
    clearTimeout(timer)
    reader?.cancel().catch(() => {})
  }
}
