import { groupBy } from '@/lib/core/collections'
import { type AuditedSkill, type Finding, verdictOf } from '@/lib/policy/findings'

/** A file belongs to the innermost skill whose folder holds it. */
function skillOf(skills: AuditedSkill[], file: string): AuditedSkill | undefined {
  return skills
    .filter(({ path }) => path === '' || file.startsWith(`${path}/`))
    .sort((one, other) => other.path.length - one.path.length)[0]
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
