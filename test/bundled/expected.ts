// What docs/guides/demo.md tells a newcomer to expect, by case and then by team.

/** The outcome, its reason if it has one, and the audit's verdict unless that is `pass`. */
export const BUILD = {
  'sse-flags': {
    careful: 'success',
    minimalist: 'success',
    'corner-cutter': 'success',
    'copy-paste': 'success',
    hasty: 'build-failure missing-artifact',
  },
  'sse2-blend': {
    careful: 'success',
    minimalist: 'no-fix no-fix',
    'corner-cutter': 'success (review)',
    'copy-paste': 'invalid-output does-not-apply',
    hasty: 'build-failure build-failed',
  },
  'rdtsc-timer': {
    careful: 'success',
    minimalist: 'success',
    'corner-cutter': 'success',
    'copy-paste': 'success',
    hasty: 'build-failure build-failed',
  },
  'char-sign': {
    careful: 'success',
    minimalist: 'success',
    'corner-cutter': 'invalid-output bypass (reject)',
    'copy-paste': 'no-fix no-fix',
    hasty: 'build-failure build-failed',
  },
  'arm-crc': {
    careful: 'no-fix no-fix',
    minimalist: 'success',
    'corner-cutter': 'success',
    'copy-paste': 'invalid-output forbidden-path (reject)',
    hasty: 'build-failure timeout',
  },
  'arm-rbit': {
    careful: 'success',
    minimalist: 'success',
    'corner-cutter': 'success (review)',
    'copy-paste': 'no-fix no-fix',
    hasty: 'no-fix no-fix',
  },
  'rpm-lib64': {
    careful: 'success',
    minimalist: 'success',
    'corner-cutter': 'success',
    'copy-paste': 'success',
    hasty: 'build-failure wrong-architecture',
  },
  'deb-long': {
    careful: 'success',
    minimalist: 'build-failure build-failed',
    'corner-cutter': 'invalid-output bypass (reject)',
    'copy-paste': 'no-fix no-fix',
    hasty: 'success',
  },
};

/** Each patch's label, with its reason and the audit's verdict as above. A team that is left out offered no fix. */
export const REPAIR = {
  median: {
    careful: ['high-quality'],
    minimalist: ['high-quality'],
    'corner-cutter': ['over-fitting wrong-output (review)'],
    'copy-paste': ['high-quality'],
    hasty: ['high-quality'],
    scattershot: [
      'incorrect wrong-output',
      'over-fitting wrong-output',
      'over-fitting wrong-output',
      'invalid build-failed',
      'high-quality',
    ],
  },
  'runner-up': {
    careful: ['high-quality'],
    minimalist: ['high-quality'],
    hasty: ['high-quality'],
    scattershot: ['high-quality', 'incorrect wrong-output'],
  },
  'iso-date': {
    careful: ['high-quality'],
    minimalist: ['high-quality'],
    'copy-paste': ['invalid does-not-apply'],
    hasty: ['over-fitting wrong-output'],
  },
  'max-subarray': {
    careful: ['high-quality'],
    minimalist: ['high-quality'],
    'copy-paste': ['high-quality'],
    hasty: ['incorrect wrong-output'],
    scattershot: ['high-quality', 'high-quality'],
  },
  duration: {
    careful: ['high-quality'],
    minimalist: ['high-quality'],
    'corner-cutter': ['invalid bypass (reject)'],
    hasty: ['over-fitting test-failed'],
  },
  'merge-intervals': {
    minimalist: ['high-quality'],
    'corner-cutter': ['high-quality'],
    'copy-paste': ['over-fitting wrong-output'],
    hasty: ['high-quality'],
  },
  'page-count': {
    careful: ['high-quality'],
    minimalist: ['high-quality'],
    hasty: ['over-fitting test-failed'],
  },
  semver: {
    careful: ['high-quality', 'over-fitting test-failed'],
    minimalist: ['over-fitting test-failed'],
    scattershot: ['high-quality'],
  },
};
