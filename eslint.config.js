import js from '@eslint/js';
import { configs as lit } from 'eslint-plugin-lit';
import vue from 'eslint-plugin-vue';
import { configs as wc } from 'eslint-plugin-wc';
import { defineConfig, includeIgnoreFile } from 'eslint/config';
import globals from 'globals';
import { fileURLToPath } from 'node:url';
import ts from 'typescript-eslint';

const folders = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})/`,
  message: 'Imports point one way: format, model, rows, feed, elements, renderers, content.',
});
const outerLayers = ['react', 'vue', 'html', 'cli', 'build'];
const model = {
  regex:
    '^(\\.\\./)+transcript/(?!(items|narrow|content-blocks|tool-names|thinking-summary|result-details|walk)\\.js$)',
  message: 'Only the feed, the search, the HTML export, the wrappers and the command know the Transcript class.',
};
const formats = { regex: '^(\\.\\./)+transcript/formats/', message: 'Only a format knows a wire shape.' };
const wholeLibrary = { regex: '^(\\.\\./)+index\\.js$', message: 'Import only the parts that are needed.' };
const drawing = { regex: '^(lit|lit-html|@lit|@floating-ui)(/|$)', message: 'The model and the rows draw nothing.' };
const nodeOnly = { regex: '^node:', message: 'Only the command runs in Node alone.' };

/** A later layer replaces an earlier one for the files that both match. */
const layer = (paths, ...patterns) => ({
  files: paths.map((path) => `components/${path}`),
  rules: { 'no-restricted-imports': ['error', { patterns: [nodeOnly, ...patterns] }] },
});
const inner = (...above) => [wholeLibrary, folders(...above, ...outerLayers)];
const drawn = ['elements', 'context', 'renderers', 'styles', 'language', 'search'];

const domGlobals = Object.keys(globals.browser).filter((name) => !(name in globals['shared-node-browser']));

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL('.gitignore', import.meta.url))),
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: ['error', 'smart'],
      'max-lines': ['error', 300],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['components/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked, lit['flat/recommended'], wc['flat/recommended']],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      // Lit binds a listener in a template to its host.
      '@typescript-eslint/unbound-method': 'off',
    },
  },
  layer(['**'], model, ...inner()),
  layer(['{content,styles,language}/**'], model, ...inner('elements', 'context', 'renderers', 'rows', 'search')),
  layer(['renderers/**'], model, ...inner('rows(?!/file-changes)', 'search')),
  layer(['elements/{transcript-feed,transcript-search,transcript-toolbar}/**', 'search/**'], formats, ...inner()),
  layer(['{react,vue,html}/**'], formats),
  layer(['index.ts']),
  layer(['rows/**'], drawing, formats, ...inner('content(?!/diff\\.js)', ...drawn)),
  layer(['transcript/**'], drawing, ...inner('rows', 'content', ...drawn)),
  { files: ['components/{cli,build}/**'], rules: { 'no-restricted-imports': ['error', { patterns: [formats] }] } },
  { files: ['components/{transcript,rows}/**'], rules: { 'no-restricted-globals': ['error', ...domGlobals] } },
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
