import type { TemplateResult } from 'lit';
import type { IconShape } from '../content/icon.js';
import type { Words } from '../language/words.js';
import type { Result, Status } from '../transcript/items.js';

/** A call as a renderer sees it. Every field comes from the transcript and is untrusted. */
export interface RenderedCall {
  readonly id: string;
  readonly name: string;
  /** Partial while the status is `streaming`. */
  readonly input: unknown;
  readonly status: Status;
  /** `text` joins the words of the content; structured data is there as JSON. */
  readonly result?: Result & { readonly text: string };
  readonly durationMs?: number;
  /** How many calls its subagent has made. */
  readonly callCount: number;
}

export interface RenderContext {
  readonly words: Words;
  /** The working folder, when it is known. */
  readonly cwd?: string;
}

/** A small fact at the end of a row, such as "exit 1" or "+4". */
export interface Figure {
  readonly text: string;
  readonly tone?: 'added' | 'removed';
}

/** An icon of the `lucide` package, a Lit template, or text such as an emoji. */
export type RendererIcon = IconShape | TemplateResult | string;

/** Draws one family of tools. Whatever is left out is drawn the plain way. */
export interface ToolRenderer {
  match(name: string): boolean;
  icon?: RendererIcon | ((call: RenderedCall) => RendererIcon);
  label?: string | ((call: RenderedCall, context: RenderContext) => string);
  getSummary?(input: unknown, context: RenderContext): string;
  /** `code` is set in the code font; a `path` loses its start rather than its file name. */
  summaryKind?: 'text' | 'code' | 'path';
  getFigures?(call: RenderedCall, context: RenderContext): readonly Figure[];
  renderDetail?(call: RenderedCall, streamingOutput: string | undefined, context: RenderContext): TemplateResult | Node;
  /** Unless this is set, media, a failure's text and a denial's reason are drawn beneath the detail. */
  drawsWholeResult?: boolean;
}

/** All that a call's row shows, apart from its status. */
export interface CallDescription {
  readonly icon: RendererIcon;
  readonly label: string;
  readonly summary: string;
  readonly summaryKind: NonNullable<ToolRenderer['summaryKind']>;
  readonly figures: readonly Figure[];
}

export type DrawDetail = NonNullable<ToolRenderer['renderDetail']>;
