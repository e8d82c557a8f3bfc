/** Finds the places in files that compilers, test runners and stack traces name. */
import type { PathTarget } from './paths.js';

export interface FileLine extends PathTarget {
  /** Offsets in the text. */
  readonly start: number;
  readonly end: number;
}

const NAME = String.raw`[\p{L}\p{N}_./\\@~+%-]`;

/** Each captures a path and a line. */
const FORMS = [
  // Python
  String.raw`(?<=File ")([^"<\n]{1,500})", line (\d{1,7})`,
  // Between Node's brackets, a path may hold spaces and brackets of its own.
  String.raw`(?<= \()((?:/(?!/)|[A-Za-z]:\\)[^:\n]{1,500}):(\d{1,7}):\d+(?=\))`,
  // `a.js:3`, `a.js:3:4` and `a.ts(3,4)`. Nothing starts after a colon, so no part of a URL does.
  String.raw`(?<!${NAME}|[:\]])((?:file://)?(?:/?[A-Za-z]:(?=[\\/]))?(?:${NAME}|\[[\w.]{1,40}\]){1,500})(?::|\((?=\d+,\d+\)))([1-9]\d{0,6})(?::\d+|,\d+\))?(?![\w/]|\.\d)`,
];
const FILE_LINE = new RegExp(FORMS.join('|'), 'gu');

/** A bare name is a file only with such an ending: `example.com:8080` is a host. */
const SOURCE_FILE =
  /^[^@]+\.(?:[cm]?[jt]sx?|pyi?|go|rs|rb|java|kts?|scala|swift|[ch](?:pp|xx)?|cc|cs|php|exs?|erl|hs|lua|dart|zig|vue|svelte|astro|s?css|less|html?|xml|json[cl]?|ya?ml|toml|ini|mdx?|txt|sql|sh|tf|proto)$/;

function isFile(path: string): boolean {
  if (/(?:^|[\\/])(?:Makefile|Dockerfile)$/.test(path) || SOURCE_FILE.test(path)) return !path.startsWith('//');
  return /^(?!\/\/).*[\\/][^\\/@]*\.[a-z]\w{0,9}$/i.test(path);
}

function pathOf(written: string): string {
  if (!written.startsWith('file://')) return written;
  const path = written.slice('file://'.length).replace(/^\/(?=[a-z]:)/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function fileLinesIn(text: string): FileLine[] {
  return [...text.matchAll(FILE_LINE)].flatMap((match) => {
    const [written = '', line] = match.slice(1).filter(Boolean);
    const path = pathOf(written);
    const isPython = match[1] !== undefined;
    if (!isPython && !isFile(path)) return [];
    return { path, line: Number(line), start: match.index, end: match.index + match[0].length };
  });
}
