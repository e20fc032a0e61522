export function originOf(bureau: string): string {
  const url = URL.canParse(bureau) ? new URL(bureau) : null
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url.origin
  throw new TypeError('The bureau must be an origin, such as https://bureau.example')
}
