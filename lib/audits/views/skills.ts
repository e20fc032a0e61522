import { groupBy } from '@/lib/core/collections'
import { type AuditedSkill, type Finding, verdictOf } from '@/lib/policy/findings'

/** A file belongs to the innermost skill whose folder, or a copy of it, holds it. */
function skillOf(skills: AuditedSkill[], file: string): AuditedSkill | undefined {
  const holding = skills.flatMap((skill) =>
    [skill.path, ...skill.copies]
      .filter((folder) => folder === '' || file.startsWith(`${folder}/`))
      .map((folder) => ({ skill, folder })),
  )
  return holding.sort((one, other) => other.folder.length - one.folder.length)[0]?.skill
}

/** Each skill's verdict once the dismissed faults are left out, as the report's own is. */
export function skillsAfterRulings(
  skills: AuditedSkill[],
  faults: Finding[],
  stand: Finding[],
): AuditedSkill[] {
  if (stand.length === faults.length) return skills
  const [faultsOf, standOf] = [faults, stand].map((some) =>
    groupBy(some, ({ file }) => skillOf(skills, file)),
  )
  return skills.map((skill) => {
    const left = standOf?.get(skill) ?? []
    const isAsSigned = skill.verdict === 'incomplete' || left.length === (faultsOf?.get(skill)?.length ?? 0)
    return isAsSigned ? skill : { ...skill, verdict: verdictOf(left, []) }
  })
}
