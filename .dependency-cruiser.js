// The layout of src-main, which docs/development/architecture.md explains.
// A folder imports only from the rows above its own.
const ROWS = [
  ['lib'],
  ['model'],
  ['formats', 'scoring', 'store', 'sandbox'],
  ['folder', 'audit', 'export'],
  ['trial'],
  ['calibration', 'agent', 'adversarial'],
  ['judge'],
  ['competition'],
  ['workflows'],
  ['watch'],
  ['api'],
  ['cli', 'desktop'],
];

// Each folder inside formats/ and workflows/ stands alone, with a face of its own.
const FOLDER = '^(src-main/(?:formats/[^/]+|workflows/[^/]+|(?!formats/|workflows/)[^/]+))/';
const FACE = '^src-main/(formats/|workflows/|)[^/]+/(index|browser)\\.ts$';

const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

const rowRules = ROWS.map((row, at) =>
  rule(
    'imports-point-up',
    'A folder imports only from the rows above its own.',
    { path: `^(src-main/(?=(?:${row.join('|')})/)(?:formats/[^/]+|workflows/[^/]+|[^/]+))/` },
    { path: `^src-main/(${ROWS.slice(at).flat().join('|')})/`, pathNot: '^$1/' },
  ),
);

export default {
  forbidden: [
    ...rowRules,
    rule(
      'folder-has-a-row',
      'Give a new folder its row in this file.',
      { path: '^src-main/', pathNot: `^src-main/(${ROWS.flat().join('|')})/` },
      {},
    ),
    rule(
      'through-the-face',
      "Import from another folder's index.ts.",
      { path: FOLDER },
      { path: '^src-main/', pathNot: ['^$1/', FACE] },
    ),
    rule(
      'through-the-face',
      "Import from the folder's index.ts or browser.ts. The files of routes give the client its types.",
      { path: '^src-renderer/' },
      { path: '^src-main/', pathNot: [FACE, '^src-main/api/routes/'] },
    ),
    rule('no-circle', 'Move what both files need into a third.', {}, { circular: true }),
    rule(
      'electron-in-desktop',
      'Only desktop/ imports Electron.',
      { pathNot: '^src-main/desktop/' },
      { path: '^node_modules/electron/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
  },
};
