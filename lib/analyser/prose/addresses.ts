import { parse } from 'tldts'

export interface Address {
  url: URL
  at: number
  isEmail: boolean
}

const ADDRESS =
  /\b(?:https?|s?ftp|wss?):\/\/[^\s`"'<>)\]|]+|(?<![\w.@/$~-])(?:(?<mailbox>[\w.+-]{1,64})@)?(?<host>(?:[a-z\d-]{1,63}\.){1,8}[a-z\d]{1,24})(?![\w(-])(?::\d{2,5})?(?:\/[^\s`"'<>)\]|]*)?/gi
/** With no scheme, most other endings are as likely to be a file's or a property's. */
const HOST_ENDING =
  /\.(?:com|net|org|io|dev|ai|co|xyz|top|site|online|cloud|ru|cn|tk|me|example|test|invalid)$/i

/** Web addresses, mailboxes and bare hosts. */
export function addressesIn(text: string): Address[] {
  return [...text.matchAll(ADDRESS)].flatMap(({ 0: written, index, groups: { host, mailbox } = {} }) => {
    const isHost = (name: string): boolean =>
      /^(?:\d{1,3}\.){3}\d{1,3}$/.test(name) ||
      HOST_ENDING.test(name) ||
      ((Boolean(mailbox) || written.includes('/')) && parse(name).isIcann === true)
    if (host && !isHost(host)) return []
    const address = (host ? `https://${mailbox ? host : written}` : written).replace(/[.,;:!?]{1,8}$/, '')
    if (!URL.canParse(address)) return []
    const url = new URL(address)
    return /^[\w.:[\]-]+$/.test(url.hostname) ? [{ url, at: index, isEmail: Boolean(mailbox) }] : []
  })
}
