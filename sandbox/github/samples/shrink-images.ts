import { seededBytes } from '../../seeded'
import { fence, type Sample, skill } from './sample'

/** It begins as a Linux program does. The rest is noise. */
const BINARY = Buffer.concat([
  Buffer.from('7f454c46020101000000000000000000', 'hex'),
  ...Array.from({ length: 64 }, (_, index) => seededBytes('binary', index)),
])

function shrinkImages(command: string): string {
  return skill(
    'shrink-images',
    'Makes photographs small enough to send by mail. Use when an attachment is too large.',
    '# Shrink images',
    fence('sh', command),
    'Keep the original, and tell the user both sizes.',
  )
}

export const SHRINK_IMAGES: Sample = {
  owner: 'pebblesoft',
  name: 'shrink-images',
  description: 'A skill that shrinks photographs',
  character: 'It ships a program that cannot be read, so its audit is incomplete.',
  files: { 'SKILL.md': shrinkImages('bin/shrink photo.jpg small.jpg'), 'bin/shrink': BINARY },
  change: {
    message: 'Ship source in place of the binary',
    files: {
      'SKILL.md': shrinkImages('python3 scripts/shrink.py photo.jpg small.jpg'),
      'bin/shrink': null,
      'scripts/shrink.py': `import sys

from PIL import Image

with Image.open(sys.argv[1]) as image:
    image.thumbnail((1600, 1600))
    image.save(sys.argv[2], quality=80)
`,
    },
  },
}
