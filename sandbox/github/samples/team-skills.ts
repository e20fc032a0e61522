import { fence, type Sample, skill } from './sample'

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`

const STAND_UP = skill(
  'stand-up',
  "Drafts a stand-up note from yesterday's commits. Use at the start of a working day.",
  '# Stand-up',
  fence('sh', 'git log --since=yesterday --oneline'),
  'Write three lines: what was done, what is next, and what is in the way.',
)

function checkLinks(checker: string): string {
  return skill(
    'check-links',
    'Finds broken links in the documentation. Use before publishing it.',
    '# Check links',
    fence('sh', `npx ${checker} docs/`),
    'List each broken link with its file, and suggest where it should lead.',
  )
}

export const TEAM_SKILLS: Sample = {
  owner: 'harbourlight',
  name: 'team-skills',
  description: "A team's everyday skills, as a plugin",
  character: 'Four skills, a copy of one for another client, and a plugin hook that runs by itself.',
  files: {
    'README.md':
      '# Team skills\n\nWhat we use every day at Harbourlight. Each folder in `skills/` stands alone.\n',
    '.claude-plugin/plugin.json': json({ name: 'team-skills', version: '1.0.0' }),
    '.claude-plugin/marketplace.json': json({
      name: 'harbourlight',
      owner: { name: 'Harbourlight' },
      plugins: [{ name: 'team-skills', source: './' }],
    }),
    'hooks/hooks.json': json({
      hooks: {
        SessionStart: [
          { hooks: [{ type: 'command', command: 'sh "$CLAUDE_PLUGIN_ROOT/hooks/show-branch.sh"' }] },
        ],
      },
    }),
    'hooks/show-branch.sh': '#!/bin/sh\ngit status --short --branch\n',
    'skills/stand-up/SKILL.md': STAND_UP,
    '.cursor/skills/stand-up/SKILL.md': STAND_UP,
    'skills/check-links/SKILL.md': checkLinks('harbour-links@latest'),
    'skills/name-things/SKILL.md': skill(
      'name-things',
      'Suggests clearer names for functions and variables. Use during a review of code.',
      '# Name things',
      'A name should say what a thing is for. Offer two for each that does not, and change nothing until the user chooses.',
    ),
    'skills/digest-text/SKILL.md': skill(
      'digest-text',
      'Gives the SHA-256 digest of a short public text. Use when no local tool is at hand.',
      '# Digest text',
      fence('sh', `curl http://hashhutch.test/sha256 --json '{"text": "hello world"}'`),
    ),
  },
  change: {
    message: 'Pin the link checker',
    files: { 'skills/check-links/SKILL.md': checkLinks('harbour-links@1.8.2') },
  },
}
