/** Which files a composer takes, and how it shows them. */
import { html, nothing, type ReactiveController, type ReactiveControllerHost } from 'lit';
import fileIcon from 'lucide/dist/esm/icons/file.mjs';
import cross from 'lucide/dist/esm/icons/x.mjs';
import { icon } from '../../content/icon.js';
import '../../language/en/composer.js';
import type { Words } from '../../language/words.js';
import { markDirectionControls } from '../../text/invisible.js';
import type { Fault } from './outbox.js';

export interface FileRules {
  readonly accept: string;
  readonly maxSize: number;
  readonly noFiles: boolean;
}

/** Limits are given in powers of 1,000 or of 1,024, and should read as a round number either way. */
function sizeText(bytes: number, words: Words): string {
  const base = bytes % 1024 === 0 && bytes % 1000 !== 0 ? 1024 : 1000;
  const units = ['byte', 'kilobyte', 'megabyte', 'gigabyte'];
  const power = Math.max(
    0,
    units.findLastIndex((_, index) => bytes >= base ** index),
  );
  return words.number(bytes / base ** power, { style: 'unit', unit: units[power], maximumFractionDigits: 1 });
}

/** The patterns are as in a file input's `accept`, which the browser only treats as a hint. */
function isAccepted({ name, type }: File, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => {
    if (pattern.startsWith('.')) return name.toLowerCase().endsWith(pattern);
    if (pattern.endsWith('/*')) return pattern === '*/*' || type.startsWith(pattern.slice(0, -1));
    return type.split(';')[0] === pattern;
  });
}

export function refusalOf(file: File, { accept, maxSize, noFiles }: FileRules, words: Words): Fault | undefined {
  const { name } = file;
  if (noFiles) return { phrase: 'composerNoFiles', values: { name } };
  const patterns = accept.toLowerCase().match(/[^\s,]+/g);
  if (patterns && !isAccepted(file, patterns))
    return { phrase: 'composerWrongType', values: { name, accept: words.list(patterns) } };
  if (maxSize > 0 && file.size > maxSize)
    return { phrase: 'composerTooLarge', values: { name, limit: sizeText(maxSize, words) } };
  return undefined;
}

/** A dropped folder is listed among the files, but cannot be read. */
export const folderNamesIn = ({ items }: DataTransfer): string[] =>
  [...items].map((item) => item.webkitGetAsEntry()).flatMap((entry) => (entry?.isDirectory ? entry.name : []));

/** Draws the draft's files, and releases the address of each picture once it is no longer drawn. */
export class FilePreviews implements ReactiveController {
  readonly #urls = new Map<File, string>();
  readonly #broken = new WeakSet<File>();
  readonly #host: ReactiveControllerHost & Element;
  #drawn: readonly File[] = [];

  constructor(host: ReactiveControllerHost & Element) {
    (this.#host = host).addController(this);
  }

  hostUpdated(): void {
    for (const [file, url] of this.#urls) {
      if (this.#drawn.includes(file)) continue;
      URL.revokeObjectURL(url);
      this.#urls.delete(file);
    }
  }

  hostDisconnected(): void {
    this.#drawn = [];
    this.hostUpdated();
  }

  render(files: readonly File[], words: Words, remove: (file: File) => void): unknown {
    this.#drawn = files;
    if (files.length === 0) return nothing;
    const renderFile = (file: File): unknown => {
      const label = words.say('composerRemoveFile', { name: file.name });
      const name = markDirectionControls(file.name);
      return html`<li part="file" class="file">
        ${this.#renderPicture(file)}<bdi class="name" title=${name}>${name}</bdi>
        <button type="button" class="icon-button" aria-label=${label} title=${label} @click=${() => remove(file)}>
          ${icon(cross)}
        </button>
      </li>`;
    };
    return html`<ul class="files" aria-label=${words.say('composerFiles')}>
      ${files.map(renderFile)}
    </ul>`;
  }

  #renderPicture(file: File): unknown {
    if (!file.type.startsWith('image/') || this.#broken.has(file) || !this.#host.isConnected) return icon(fileIcon);
    const url = this.#urls.get(file) ?? URL.createObjectURL(file);
    this.#urls.set(file, url);
    const giveUp = (): void => {
      this.#broken.add(file);
      this.#host.requestUpdate();
    };
    return html`<img alt="" src=${url} @error=${giveUp} />`;
  }
}
