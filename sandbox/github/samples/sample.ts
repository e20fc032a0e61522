export type Body = string | Uint8Array

/** By path. Null is a file that a change deletes. */
export type Files = Record<string, Body | null>

/** A repository of invented skills. They are only ever served: nothing runs them. */
export interface Sample {
  owner: string
  name: string
  description: string
  /** What an audit of it shows. */
  character: string
  files: Files
  /** Its next version, which a visitor can push. */
  change: { message: string; files: Files }
}

/** The files that exist, in git's order. */
export function entriesOf(files: Files): [path: string, body: Body][] {
  return Object.keys(files)
    .sort()
    .flatMap((path) => {
      const body = files[path] ?? null
      return body === null ? [] : [[path, body]]
    })
}

export function isProgram(body: Body): boolean {
  return typeof body !== 'string' || body.startsWith('#!')
}

export function skill(name: string, description: string, ...paragraphs: string[]): string {
  return `---\nname: ${name}\ndescription: ${description}\nlicense: MIT\n---\n\n${paragraphs.join('\n\n')}\n`
}

export function fence(language: string, ...lines: string[]): string {
  return [`\`\`\`${language}`, ...lines, '```'].join('\n')
}
