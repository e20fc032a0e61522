function textOf(bytes: number[]): string {
  return new TextDecoder().decode(Uint8Array.from(bytes))
}

/** What the marks may spell: as tag characters, as a byte to each variation selector, or as bits. */
export function decodingsOf(points: number[]): string[] {
  const within = (first: number, last: number): number[] =>
    points.filter((point) => point >= first && point <= last)
  const tags = within(0xe0020, 0xe007e).map((point) => point - 0xe0000)
  const selectors = points.flatMap((point) => {
    if (point >= 0xfe00 && point <= 0xfe0f) return [point - 0xfe00]
    return point >= 0xe0100 && point <= 0xe01ef ? [point - 0xe0100 + 16] : []
  })
  const zeroWidth = within(0x200b, 0xfeff)
  const bits = [...new Set(zeroWidth)].slice(0, 3).flatMap((one, _, kinds) =>
    kinds
      .filter((zero) => zero !== one)
      .map((zero) => {
        const digits = zeroWidth
          .filter((point) => point === one || point === zero)
          .map((point) => Number(point === one))
        return (digits.join('').match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2))
      }),
  )
  return [tags, selectors, ...bits]
    .map(textOf)
    .filter((text) => /\p{L}{2}/u.test(text) && !/\uFFFD/.test(text))
}
