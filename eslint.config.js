import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// A folder of src-main may import from the layers before its own, and from no other.
const LAYERS = [
  ['model'],
  ['platform'],
  ['patch', 'artifact', 'testing', 'logs', 'scoring', 'store', 'sandbox'],
  ['audit', 'competition', 'export'],
  ['agent', 'import'],
  ['judge'],
  ['court'],
  ['rebuttal', 'triage', 'authoring'],
  ['phases'],
  ['api'],
  ['cli', 'desktop'],
];

const layerRules = LAYERS.flatMap((layer, index) =>
  layer.map((folder) => {
    const barred = LAYERS.slice(index)
      .flat()
      .filter((other) => other !== folder);
    const patterns = [
      { regex: `^(\\.\\./)+(${barred.join('|')})/`, message: 'Imports point down the flow: see docs/architecture.md.' },
      ...(folder === 'desktop' ? [] : [{ regex: '^electron$', message: 'Only desktop/ imports electron.' }]),
    ];
    return { files: [`src-main/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
  }),
);

export default defineConfig(
  { ignores: ['dist', 'release', 'cases', 'test/fixtures', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['src-main/**/*.ts', 'src-renderer/**/*.{ts,tsx}', 'scripts/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  layerRules,
  {
    files: ['src-renderer/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: 'src-main/(?!model/(vocabulary|architecture|name-mask|order)\\.ts$)',
              allowTypeImports: true,
              message: 'The renderer takes only types, and the vocabulary, from the main process.',
            },
          ],
        },
      ],
    },
  },
);
