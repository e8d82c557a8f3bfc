import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { flatConfigs as imports } from 'eslint-plugin-import-x';
import { configs as lit } from 'eslint-plugin-lit';
import vue from 'eslint-plugin-vue';
import { configs as wc } from 'eslint-plugin-wc';
import { defineConfig, includeIgnoreFile } from 'eslint/config';
import globals from 'globals';
import { fileURLToPath } from 'node:url';
import ts from 'typescript-eslint';

/** The folders of `components/`. Each imports only from those before it, and from those on its own line. */
const LAYERS = [
  ['text'],
  ['language'],
  ['model'],
  ['actions'],
  ['formats'],
  ['transcript'],
  ['queries'],
  ['sessions'],
  ['export'],
  ['styles', 'context'],
  ['content'],
  ['dom'],
  ['controllers'],
  ['templates', 'search'],
  ['payloads'],
  ['renderers'],
  ['elements'],
  ['plain'],
  ['html'],
  ['views'],
  ['viewer'],
  ['react', 'vue', 'svelte', 'cli', 'mcp-apps'],
];
const ENTRIES = ['headless.ts', 'index.ts', 'script.ts'];
/** The model uses the words of `language`, but the folder also finds an element's language. */
const WITHOUT_DOM = LAYERS.slice(0, LAYERS.findIndex(([name]) => name === 'export') + 1)
  .flat()
  .filter((name) => name !== 'language');

const inSource = (names) => names.map((name) => `components/${name}`);
const zones = LAYERS.map((layer, index) => ({
  target: inSource(layer),
  from: inSource([...LAYERS.slice(index + 1).flat(), ...ENTRIES]),
  message: 'A folder imports only from those before it in LAYERS.',
}));

const drawing = { regex: '^(lit|lit-html|@lit|@floating-ui)(/|$)', message: 'This folder draws nothing.' };
const nodeOnly = { regex: '^node:', message: 'Only the command runs in Node alone.' };

const domGlobals = Object.keys(globals.browser).filter((name) => !(name in globals['shared-node-browser']));

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL('.gitignore', import.meta.url))),
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: ['error', 'smart'],
      'max-lines': ['error', 500],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{components,scripts}/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked, lit['flat/recommended'], wc['flat/recommended']],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      // Lit binds a listener in a template to its host.
      '@typescript-eslint/unbound-method': 'off',
    },
  },
  {
    files: ['components/**/*.ts'],
    extends: [imports.typescript],
    settings: { 'import-x/resolver-next': [createTypeScriptImportResolver()] },
    rules: {
      'import-x/no-restricted-paths': ['error', { zones, basePath: import.meta.dirname }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'no-restricted-imports': ['error', { patterns: [nodeOnly] }],
      // The rule for paths does not see `typeof import()`.
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: true }],
    },
  },
  { files: ['components/cli/**'], rules: { 'no-restricted-imports': 'off' } },
  {
    files: inSource(WITHOUT_DOM).map((folder) => `${folder}/**`),
    rules: {
      'no-restricted-imports': ['error', { patterns: [nodeOnly, drawing] }],
      'no-restricted-globals': ['error', ...domGlobals],
    },
  },
  {
    files: ['**/*.vue'],
    extends: [vue.configs['flat/essential']],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // The rule does not know types. vue-tsc finds undefined names.
    rules: { 'no-undef': 'off' },
  },
  { files: ['**/*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  {
    files: ['test/**'],
    languageOptions: { globals: globals.mocha },
    // Chai asserts with bare getters, such as `to.be.true`.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
);
