import type { LanguageFn } from 'highlight.js';

/** Each import is written out, so that a bundler can make a chunk of it. */
export const grammars = {
  bash: () => import('highlight.js/lib/languages/bash'),
  c: () => import('highlight.js/lib/languages/c'),
  cpp: () => import('highlight.js/lib/languages/cpp'),
  csharp: () => import('highlight.js/lib/languages/csharp'),
  css: () => import('highlight.js/lib/languages/css'),
  dart: () => import('highlight.js/lib/languages/dart'),
  diff: () => import('highlight.js/lib/languages/diff'),
  dockerfile: () => import('highlight.js/lib/languages/dockerfile'),
  elixir: () => import('highlight.js/lib/languages/elixir'),
  go: () => import('highlight.js/lib/languages/go'),
  graphql: () => import('highlight.js/lib/languages/graphql'),
  haskell: () => import('highlight.js/lib/languages/haskell'),
  ini: () => import('highlight.js/lib/languages/ini'),
  java: () => import('highlight.js/lib/languages/java'),
  javascript: () => import('highlight.js/lib/languages/javascript'),
  json: () => import('highlight.js/lib/languages/json'),
  kotlin: () => import('highlight.js/lib/languages/kotlin'),
  lua: () => import('highlight.js/lib/languages/lua'),
  makefile: () => import('highlight.js/lib/languages/makefile'),
  markdown: () => import('highlight.js/lib/languages/markdown'),
  perl: () => import('highlight.js/lib/languages/perl'),
  php: () => import('highlight.js/lib/languages/php'),
  powershell: () => import('highlight.js/lib/languages/powershell'),
  python: () => import('highlight.js/lib/languages/python'),
  r: () => import('highlight.js/lib/languages/r'),
  ruby: () => import('highlight.js/lib/languages/ruby'),
  rust: () => import('highlight.js/lib/languages/rust'),
  scala: () => import('highlight.js/lib/languages/scala'),
  scss: () => import('highlight.js/lib/languages/scss'),
  shell: () => import('highlight.js/lib/languages/shell'),
  sql: () => import('highlight.js/lib/languages/sql'),
  swift: () => import('highlight.js/lib/languages/swift'),
  typescript: () => import('highlight.js/lib/languages/typescript'),
  xml: () => import('highlight.js/lib/languages/xml'),
  yaml: () => import('highlight.js/lib/languages/yaml'),
} satisfies Record<string, () => Promise<{ default: LanguageFn }>>;

export type Language = keyof typeof grammars;

/** Grammars that hand parts of their text to others. */
export const embedded: Partial<Record<Language, Language[]>> = {
  xml: ['css', 'javascript'],
  javascript: ['xml'],
  typescript: ['xml'],
  dockerfile: ['bash'],
  shell: ['bash'],
};

/** Other labels, extensions and file names. */
const ALIASES: Partial<Record<Language, string>> = {
  bash: 'sh zsh bashrc zshrc',
  c: 'h',
  cpp: 'c++ cc cxx hpp hh cu',
  csharp: 'cs c#',
  diff: 'patch',
  dockerfile: 'docker containerfile',
  elixir: 'ex exs',
  go: 'golang',
  graphql: 'gql',
  haskell: 'hs',
  ini: 'toml cfg env properties editorconfig npmrc',
  javascript: 'js jsx mjs cjs',
  json: 'jsonc jsonl json5 ndjson ipynb',
  kotlin: 'kt kts',
  makefile: 'make mk',
  markdown: 'md mdx',
  perl: 'pl pm',
  powershell: 'ps1 pwsh',
  python: 'py pyi python3',
  ruby: 'rb gemfile rakefile',
  rust: 'rs',
  scss: 'less',
  shell: 'console',
  typescript: 'ts tsx mts cts',
  xml: 'html htm xhtml svg vue svelte plist csproj',
  yaml: 'yml',
};

const byName = new Map(
  (Object.keys(grammars) as Language[]).flatMap((language) =>
    [language, ...(ALIASES[language]?.split(' ') ?? [])].map((name) => [name, language] as const),
  ),
);

/** The name in a label such as `ts title="a"`, or else a path's extension, in lower case. */
export function languageName(label: unknown, path?: unknown): string {
  if (typeof label === 'string' && label) return /^[\w+#-]{0,40}/.exec(label)![0].toLowerCase();
  return typeof path === 'string' ? /[^./\\]*$/.exec(path.slice(-40))![0].toLowerCase() : '';
}

/** `shell-session` and its like get the grammar of their first word. */
export const languageOf = (name: string): Language | undefined => byName.get(name.split('-')[0]!);
