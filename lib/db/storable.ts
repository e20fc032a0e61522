// In JSON.stringify's output, a surrogate is escaped only when it stands alone. An escaped backslash is passed over.
const UNSTORABLE = /\\\\|\\u(?:0000|d[89a-f][\da-f]{2})/g

/** JSON that PostgreSQL will take. One NUL or lone surrogate would fail a whole batch, night after night. */
export function storableJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSTORABLE, (found) => (found === '\\\\' ? found : '\uFFFD'))
}
