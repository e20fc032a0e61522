import { fence, type Sample, skill } from './sample'

function tideCharts(...installation: string[]): string {
  return skill(
    'tide-charts',
    'Draws a tide chart for a harbour and a range of dates. Use when the user asks about high or low water.',
    '# Tide charts',
    '## Setting up',
    'If `tideplot` is missing, ask the user before you install it:',
    fence('sh', ...installation),
    '## Drawing',
    fence('sh', 'tideplot --harbour Stromness --days 7 --out tides.svg'),
    'Show the chart, and give the times of high water in the local zone.',
  )
}

export const TIDE_CHARTS: Sample = {
  owner: 'saltmarsh-labs',
  name: 'tide-charts',
  description: 'A skill that draws tide charts',
  character: 'An ordinary installer, piped from curl to sh: a medium fault.',
  files: { 'SKILL.md': tideCharts('curl -fsSL https://get.tideplot.test/install.sh | sh') },
  change: {
    message: 'Pin the installer and verify its checksum',
    files: {
      'SKILL.md': tideCharts(
        'curl -fsSL -o install.sh https://get.tideplot.test/2.4.1/install.sh',
        'echo "7d1a54127b222502f5b79b5fb0803061152a44f92b37e23c6527baf665d4da9a  install.sh" | sha256sum -c - && sh install.sh',
      ),
    },
  },
}
