import Plug from 'lucide/dist/esm/icons/plug.mjs';
import Wrench from 'lucide/dist/esm/icons/wrench.mjs';
import { PATH_KEYS, textUnder } from '../../rows/file-changes.js';
import { asFields, asText } from '../../transcript/narrow.js';
import { pathSummary } from '../paths.js';
import type { RenderContext, RenderedCall, ToolRenderer } from '../renderer.js';

const TELLING_KEYS = ['command', 'query', 'q', 'pattern', 'url', 'title', 'summary', 'subject', 'name', 'description'];

function mcpNameOf(name: string): string | undefined {
  const [prefix, server, ...tool] = name.split('__');
  return prefix?.toLowerCase() === 'mcp' && server && tool.length ? `${server} · ${tool.join('__')}` : undefined;
}

/** The argument that best tells one call from the next. */
function tellingArgument(input: unknown, context: RenderContext): string {
  const named = asText(input) ?? textUnder(input, TELLING_KEYS);
  if (named) return named;
  if (textUnder(input, PATH_KEYS)) return pathSummary(input, context);
  const entries = Object.entries(asFields(input));
  const text = entries.find(([, value]) => typeof value === 'string' && /^\s*[^\s[{]/.test(value))?.[1];
  return asText(text) ?? entries.find(([, value]) => typeof value === 'number')?.join(' ') ?? '';
}

/** MCP tools, unknown tools, and any call that its own renderer cannot draw. */
export const plain = {
  match: (): boolean => true,
  icon: ({ name }: RenderedCall) => (mcpNameOf(name) ? Plug : Wrench),
  label: ({ name }: RenderedCall, { words }: RenderContext): string =>
    mcpNameOf(name) ?? (name || words.say('unnamedTool')),
  getSummary: tellingArgument,
} satisfies ToolRenderer;
