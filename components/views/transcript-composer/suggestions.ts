/** The list that `/` and `@` open. Focus stays in the text box, which points at the active option. */
import { html, nothing, type ReactiveController, type ReactiveElement } from 'lit';
import '../../language/en/composer.js';
import type { Words } from '../../language/words.js';
import type { Command } from '../../model/items.js';
import { markDirectionControls } from '../../text/invisible.js';
import { asFields, asText } from '../../text/narrow.js';

export interface Suggestion {
  readonly label: string;
  /** What is written after the `@`. By default, the label. */
  readonly value?: string;
  readonly description?: string;
}

/** `signal` aborts when the answer is no longer wanted. */
export type Suggest = (query: string, signal: AbortSignal) => Promise<readonly Suggestion[]> | readonly Suggestion[];

/** The word at the caret that asks for suggestions. `start` is the place of its sign. */
interface Trigger {
  readonly sign: '/' | '@';
  readonly start: number;
  readonly query: string;
}

interface Sources {
  commands(): readonly Command[];
  suggest(): Suggest | undefined;
  /** The text box has been written to. */
  onPick(text: string): void;
}

const MOST_OPTIONS = 100;
/** How far back from the caret a sign is looked for. */
const LONGEST_QUERY = 256;

function triggerIn({ value, selectionStart: caret, selectionEnd }: HTMLTextAreaElement): Trigger | undefined {
  if (caret !== selectionEnd) return undefined;
  const before = value.slice(Math.max(0, caret - LONGEST_QUERY), caret);
  if (caret < LONGEST_QUERY && /^\/\S*$/.test(before)) return { sign: '/', start: 0, query: before.slice(1) };
  // Not in an email address. Chinese has no space to stand before the sign.
  const query = /(?<![\w.+-])@(\S*)$/.exec(before)?.[1];
  return query === undefined ? undefined : { sign: '@', start: caret - query.length - 1, query };
}

/** The whole name first, then names that start with the query, then those that hold it. */
function commandsMatching(commands: readonly Command[], query: string): Suggestion[] {
  const wanted = query.toLowerCase();
  const rank = (name: string): number => (name === wanted ? 0 : name.startsWith(wanted) ? 1 : 2);
  return commands
    .map(({ name, description }) => ({ name: name.replace(/^\//, ''), description }))
    .filter(({ name }) => name.toLowerCase().includes(wanted))
    .sort((a, b) => rank(a.name.toLowerCase()) - rank(b.name.toLowerCase()))
    .slice(0, MOST_OPTIONS)
    .map(({ name, description }) => ({ label: `/${name}`, description }));
}

function toSuggestions(answer: unknown): Suggestion[] {
  return (Array.isArray(answer) ? answer.slice(0, MOST_OPTIONS) : []).flatMap((each: unknown) => {
    const fields = asFields(each);
    const label = asText(fields.label) ?? asText(each);
    return label ? { label, value: asText(fields.value), description: asText(fields.description) } : [];
  });
}

export class Suggestions implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #sources: Sources;
  #trigger?: Trigger;
  #answer: readonly Suggestion[] = [];
  #asking?: AbortController;
  #active = 0;
  #isDismissed = false;

  constructor(host: ReactiveElement, sources: Sources) {
    (this.#host = host).addController(this);
    this.#sources = sources;
  }

  get options(): readonly Suggestion[] {
    if (!this.#trigger || this.#isDismissed) return [];
    return this.#trigger.sign === '/' ? commandsMatching(this.#sources.commands(), this.#trigger.query) : this.#answer;
  }

  get activeId(): string | undefined {
    return this.options[this.#active] && `option-${this.#active}`;
  }

  hostDisconnected(): void {
    this.close();
  }

  hostUpdated(): void {
    const list = this.#host.renderRoot.querySelector<HTMLElement>('#suggestions');
    if (list?.parentElement) void this.#place(list, list.parentElement);
  }

  /** floating-ui loads with the first list. */
  async #place(list: HTMLElement, anchor: HTMLElement): Promise<void> {
    const { computePosition, flip, offset, size } = await import('@floating-ui/dom');
    const fit = size({
      padding: 4,
      apply: ({ availableHeight }) => list.style.setProperty('--room', `${availableHeight}px`),
    });
    const middleware = [offset(4), flip(), fit];
    const { y } = await computePosition(anchor, list, { placement: 'top', middleware });
    list.style.top = `${y}px`;
  }

  /** The text or the caret may have moved. */
  follow(box: HTMLTextAreaElement): void {
    const trigger = triggerIn(box);
    if (JSON.stringify(trigger) === JSON.stringify(this.#trigger)) return;
    const staysDismissed = this.#isDismissed && trigger?.start === this.#trigger?.start;
    this.close();
    this.#trigger = trigger;
    this.#isDismissed = staysDismissed;
    if (trigger?.sign === '@' && !staysDismissed) void this.#ask(trigger.query);
  }

  close(): void {
    this.#asking?.abort();
    this.#asking = this.#trigger = undefined;
    this.#answer = [];
    this.#active = 0;
    this.#isDismissed = false;
    this.#host.requestUpdate();
  }

  /** True if the key was the list's. */
  takeKey({ key, shiftKey }: KeyboardEvent, box: HTMLTextAreaElement): boolean {
    const { options } = this;
    const active = options[this.#active];
    if (key === 'Escape' && (active ?? this.#asking)) {
      this.#asking?.abort();
      this.#asking = undefined;
      this.#isDismissed = true;
    } else if (!active || shiftKey) return false;
    else if (key === 'ArrowDown' || key === 'ArrowUp') {
      this.#active = (this.#active + (key === 'ArrowUp' ? options.length - 1 : 1)) % options.length;
      this.#host.renderRoot.querySelector(`#option-${this.#active}`)?.scrollIntoView({ block: 'nearest' });
    }
    // Enter on a command that is typed in full sends it.
    else if (key === 'Tab' || (key === 'Enter' && active.label !== box.value)) this.#pick(active, box);
    else return false;
    this.#host.requestUpdate();
    return true;
  }

  render(words: Words, box: HTMLTextAreaElement | null): unknown {
    const { options } = this;
    if (options.length === 0 || !box) return nothing;
    const renderOption = (option: Suggestion, index: number): unknown =>
      html`<li
        id="option-${index}"
        part="suggestion"
        role="option"
        aria-selected=${index === this.#active ? 'true' : 'false'}
        @click=${() => this.#pick(option, box)}
      >
        <bdi>${markDirectionControls(option.label)}</bdi>
        <bdi class="name">${markDirectionControls(option.description ?? '')}</bdi>
      </li>`;
    return html`<ul
      id="suggestions"
      part="suggestions"
      role="listbox"
      tabindex="-1"
      aria-label=${words.say(this.#trigger?.sign === '/' ? 'composerCommands' : 'composerSuggestions')}
      @mousedown=${(event: Event) => event.preventDefault()}
    >
      ${options.map(renderOption)}
    </ul>`;
  }

  async #ask(query: string): Promise<void> {
    const { signal } = (this.#asking = new AbortController());
    // Writing goes on without suggestions if they fail.
    const answer = await (async () => this.#sources.suggest()?.(query, signal))().catch(() => undefined);
    if (signal.aborted) return;
    this.#asking = undefined;
    this.#answer = toSuggestions(answer);
    this.#host.requestUpdate();
  }

  #pick({ label, value = label }: Suggestion, box: HTMLTextAreaElement): void {
    if (!this.#trigger) return;
    const { sign, start, query } = this.#trigger;
    const caret = start + 1 + query.length;
    const end = box.value[caret] === ' ' ? caret + 1 : caret;
    box.setRangeText(`${value.startsWith(sign) ? '' : sign}${value} `, start, end, 'end');
    this.close();
    this.#sources.onPick(box.value);
  }
}
