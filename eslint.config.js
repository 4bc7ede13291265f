import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { noImportCycle } from './scripts/no-import-cycle.mjs';

const TESTS = ['**/*.test.{ts,tsx}', '**/*.spec.ts'];
const UI_PACKAGES = '^(electron|react|react-dom|zustand)(/|$)';
const folders = (...names) => `(^|/)\\.\\./(app/)?(${names.join('|')})(/|$)`;
const OUTER = ['main', 'renderer', 'e2e', 'scripts'];
const ABOVE_THE_MANAGER = [UI_PACKAGES, folders(...OUTER, 'remote', 'cli', 'web')];
const forbid = (regex) => ({ regex, message: 'See the layers in docs/architecture.md.' });

/** Imports point one way: renderer, main, cli, web -> remote -> manager -> compat -> openclaw, engine. */
const layer = (files, ...forbidden) => ({
  files,
  ignores: TESTS,
  rules: {
    'no-restricted-imports': ['error', { patterns: forbidden.map(forbid) }],
  },
});

const CARD_FOLDERS = ['contract', 'model', 'view', 'feishu', 'host', 'session', 'mockup', 'testing'];
const cardExcept = (...allowed) => CARD_FOLDERS.filter((name) => !allowed.includes(name));

const cardUsers = (files, ...allowed) => ({
  files,
  ignores: TESTS,
  plugins: { '@typescript-eslint': tseslint.plugin },
  rules: {
    '@typescript-eslint/no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `/card/(${cardExcept(...allowed).join('|')})/`,
            message: `Of the card, import only ${allowed.join(', ')}.`,
          },
        ],
      },
    ],
  },
});

/** The payload is appended to a bundle, so it can import no module of Node's. */
const cardLayer = (folder, ...below) =>
  layer(
    [`patches/card/${folder}/**`],
    UI_PACKAGES,
    '^node:',
    folders(...OUTER, 'app', 'stand-in', ...cardExcept(folder, ...below)),
  );

/** Within the manager, each imports only from those after it. That holds for types too. */
const MANAGER_LAYERS = ['operations', 'status', 'discovery', 'context', 'stores', 'api', 'advice'];
function managerLayer(name, index) {
  const above = ['calls', 'index', 'dispatch', ...MANAGER_LAYERS.slice(0, index)].join('|');
  return [
    layer([`app/manager/${name}/**`], ...ABOVE_THE_MANAGER, '^\\.\\.$', folders(above)),
    layer([`app/manager/${name}.ts`], ...ABOVE_THE_MANAGER, `^\\./(${above})(/|$)`),
  ];
}

const OUTSIDE_THE_RENDERER = [
  '^(node:|electron)',
  folders('main', 'engine', 'openclaw', 'compat', 'remote', 'cli', 'web'),
  'app/manager/(?!(activity-reasons|activity-words|api|attention|bridge|button-words|operation-words|situation-words|usage-words)$)',
];
/** Within the renderer, a folder imports only from those after it. */
const RENDERER_FOLDERS = [
  'shell',
  'welcome',
  'settings',
  'servers',
  'bot',
  'overview',
  'dialogs',
  'preview',
  'history',
  'feishu',
  'changes',
  'card-settings',
  'operation',
  'advice',
  'fixes',
  'labels',
  'ui',
  'language',
  'state',
  'bridge',
];
const rendererLayer = (folder, index) =>
  layer(
    [`renderer/${folder}/**`],
    ...OUTSIDE_THE_RENDERER,
    ...RENDERER_FOLDERS.slice(0, index).map((above) => `^\\.\\./${above}(/|$)`),
  );

export default defineConfig(
  { ignores: ['dist', 'release', 'test-results', 'patches/payload.js'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: {
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: TESTS, extends: [tseslint.configs.recommended] },
  { files: ['renderer/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['{app,main,renderer}/**/*.{ts,tsx}'],
    plugins: { local: { rules: { 'no-import-cycle': noImportCycle } } },
    rules: { 'local/no-import-cycle': 'error' },
  },

  layer(
    ['app/engine/**'],
    UI_PACKAGES,
    folders(...OUTER, 'openclaw', 'compat', 'manager', 'remote', 'cli', 'web'),
  ),
  layer(
    ['app/openclaw/**'],
    UI_PACKAGES,
    folders(...OUTER, 'engine', 'compat', 'manager', 'remote', 'cli', 'web'),
  ),
  layer(['app/compat/**'], UI_PACKAGES, folders(...OUTER, 'manager', 'remote', 'cli', 'web')),
  layer(['app/schedule/**'], UI_PACKAGES, folders(...OUTER, 'compat', 'manager', 'remote', 'cli', 'web')),
  layer(['app/manager/**'], ...ABOVE_THE_MANAGER),
  MANAGER_LAYERS.map(managerLayer),
  layer(['app/remote/**'], UI_PACKAGES, folders(...OUTER, 'compat', 'cli', 'web')),
  layer(['app/cli/**', 'app/web/**'], UI_PACKAGES, folders(...OUTER, 'engine', 'openclaw', 'compat')),
  layer(['main/**'], folders('renderer', 'e2e', 'engine', 'openclaw', 'compat', 'cli')),
  layer(['renderer/**'], ...OUTSIDE_THE_RENDERER),
  RENDERER_FOLDERS.map(rendererLayer),

  layer(['patches/card/**'], UI_PACKAGES, folders(...OUTER, 'app')),
  cardLayer('contract'),
  cardLayer('model', 'contract'),
  cardLayer('view', 'contract', 'model'),
  cardLayer('feishu', 'contract', 'model', 'view'),
  cardLayer('host', 'contract', 'model', 'view'),
  cardLayer('session', 'contract', 'model', 'view', 'feishu', 'host'),
  cardLayer('mockup', 'contract', 'model', 'view'),
  // A rule of its own: two settings of one rule for a file do not add up.
  cardUsers(['app/**', 'main/**'], 'contract'),
  // The test with Feishu makes its calls with the payload's own code, in a process of its own.
  cardUsers(['app/compat/feishu-test/**'], 'contract', 'model', 'view', 'feishu', 'mockup'),
  cardUsers(['renderer/**'], 'contract', 'view', 'mockup'),
);
