import { isAcp } from './acp/marks.js';
import { agUi } from './ag-ui/index.js';
import { aiSdk } from './ai-sdk/index.js';
import { anthropic } from './anthropic/index.js';
import { isAtif } from './atif/marks.js';
import { claudeCode } from './claude-code/index.js';
import { codePilot } from './codepilot/index.js';
import { isCodex } from './codex/marks.js';
import { isCopilot } from './copilot/marks.js';
import { isGeminiApi } from './gemini-api/marks.js';
import { isGemini } from './gemini/marks.js';
import { isLangGraph } from './langgraph/marks.js';
import { nanocode } from './nanocode/index.js';
import { isOpenAi } from './openai/marks.js';
import { isOpencode } from './opencode/marks.js';
import { isOtel } from './otel/marks.js';
import { isPi } from './pi/marks.js';
import type { CreateReader, Format, FormatReader } from './format.js';

export type { Format, FormatReader };

/** A format whose reader comes only when `tool-blocks/formats/<name>` is imported. */
type Importable = Omit<Format, 'reader'> & Partial<Pick<Format, 'reader'>>;

/** The narrower marks come first. */
const BUILT_IN = [
  // A response of `@google/genai` logs a warning when another mark reads its `data` or `text`.
  { name: 'gemini-api', marks: isGeminiApi },
  { name: 'atif', marks: isAtif },
  { name: 'otel', marks: isOtel },
  { name: 'acp', marks: isAcp },
  { name: 'codex', marks: isCodex },
  { name: 'copilot', marks: isCopilot },
  { name: 'gemini', marks: isGemini },
  { name: 'opencode', marks: isOpencode },
  { name: 'pi', marks: isPi },
  { name: 'langgraph', marks: isLangGraph },
  { name: 'openai', marks: isOpenAi },
  codePilot,
  nanocode,
  claudeCode,
  aiSdk,
  agUi,
  anthropic,
] as const satisfies readonly Importable[];

export type FormatName = (typeof BUILT_IN)[number]['name'] | (string & {});

const registered: { readonly format: Format }[] = [];
let known: readonly Importable[] = BUILT_IN;
let byName: ReadonlyMap<unknown, Importable> | undefined;
let unmarked: readonly Importable[] = [];

/** Every format, in the order in which they are tried. */
export const knownFormats = (): readonly Importable[] => known;

export const formatNamed = (name: string | undefined): Importable | undefined =>
  (byName ??= new Map(known.map((format) => [format.name, format]))).get(name);

/** The app's own formats that have no marks, and so are offered every event. */
export const unmarkedFormats = (): readonly Importable[] => unmarked;

/** A format that has a built-in one's name takes its place. Any other comes first, the latest before the rest. */
function relist(): void {
  const latest = [...new Map(registered.map(({ format }) => [format.name, format])).values()].reverse();
  const own = latest.filter(({ name }) => !BUILT_IN.some((each) => each.name === name));
  known = [...own, ...BUILT_IN.map((format) => latest.find(({ name }) => name === format.name) ?? format)];
  byName = undefined;
  unmarked = known.filter(({ marks }) => !marks);
}

let unnamedCount = 0;

/** Teaches every transcript one more format, or a reader alone. Returns the function that undoes it. */
export function registerFormat(format: Format | CreateReader): () => void {
  const registration = {
    format: typeof format === 'function' ? { name: `own-${++unnamedCount}`, reader: format } : format,
  };
  registered.push(registration);
  relist();
  return () => {
    if (registered.includes(registration)) registered.splice(registered.indexOf(registration), 1);
    relist();
  };
}
