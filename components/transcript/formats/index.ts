import type { TranscriptWriter } from '../writer.js';
import { agUi } from './ag-ui.js';
import { aiSdk } from './ai-sdk.js';
import { claudeCode } from './claude-code.js';
import { codePilot } from './codepilot.js';
import type { Format, FormatReader } from './format.js';
import { messagesApi } from './messages-api.js';
import { nanocode } from './nanocode.js';

export type { Format, FormatReader };

/** The first to accept an event has it, so a narrower shape comes before one that would also fit. */
let formats: readonly Format[] = [codePilot, nanocode, claudeCode, aiSdk, agUi, messagesApi];

/** Teaches every transcript one more format, which is tried first. Returns the function that undoes it. */
export function registerFormat(format: Format): () => void {
  formats = [format, ...formats];
  return () => void (formats = formats.filter((other) => other !== format));
}

/** One transcript's reader for each format. */
export class Readers {
  readonly #writer: TranscriptWriter;
  #made = new Map<Format, FormatReader>();
  #formats?: readonly Format[];
  #all: readonly FormatReader[] = [];

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  get all(): readonly FormatReader[] {
    if (this.#formats === formats) return this.#all;
    this.#formats = formats;
    this.#made = new Map(formats.map((format) => [format, this.#made.get(format) ?? format(this.#writer)]));
    return (this.#all = [...this.#made.values()]);
  }
}
