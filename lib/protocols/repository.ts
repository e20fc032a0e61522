const SCHEME_AND_USER = String.raw`(?:[a-z+]+://)?(?:[\w.:-]+@)?`
const GITHUB = String.raw`${SCHEME_AND_USER}(?:(?:www\.)?github\.com|raw\.githubusercontent\.com)[:/]|github:`
const REPOSITORY = new RegExp(
  String.raw`^(?:${GITHUB})?([a-z\d][\w-]{0,38})/([\w.-]{1,100}?)(?:\.git)?(?:[/?#].*)?$`,
  'i',
)

/** `github.com/owner/name` in lower case, from a page of the repository, a clone address or `owner/name`. */
export function readRepository(text: string): string | null {
  const [, owner, name] = REPOSITORY.exec(text) ?? []
  return owner && name && !/^\.{1,2}$/.test(name) ? `github.com/${owner}/${name}`.toLowerCase() : null
}
