/** Gives the drawn prompts and footers what the feed's `turn-actions` and `error` offer. */
import { html, nothing } from 'lit';
import { textFrom } from '../../dom/converters.js';
import type { TranscriptMessage } from '../../elements/transcript-message/transcript-message.js';
import type { TurnActions } from '../../elements/turn-actions/turn-actions.js';
import { causeOf, TurnRequest } from '../../elements/turn-actions/turn-request.js';
import type { Words } from '../../language/words.js';
import type { Item } from '../../model/items.js';
import { isPrompt } from '../../model/nesting.js';
import { isReply } from '../../queries/alternatives.js';
import type { RowTree } from '../../queries/row-tree.js';
import type { Exchange, Row } from '../../queries/row.js';
import type { ReadingPosition } from './position.js';

export interface TurnSettings {
  readonly turnActions: string;
  readonly error?: Error | string | undefined;
}

/** What a feed remembers of the reader in one transcript, also while it shows another. */
export class Visit {
  /** The earlier versions that are shown. */
  readonly versions = new Set<string>();
  /** By a prompt's id, since a list may take the prompt out and bring it back. */
  readonly edits = new Map<string, TurnRequest>();
  /** By a turn's reply, since its versions may share a prompt. */
  readonly requests = new WeakMap<Item, TurnRequest>();
  position?: ReadingPosition;
}

function requestIn<Key>(
  requests: { get(key: Key): TurnRequest | undefined; set(key: Key, request: TurnRequest): unknown },
  key: Key,
): TurnRequest {
  const request = requests.get(key) ?? new TurnRequest();
  requests.set(key, request);
  return request;
}

export class TurnControls {
  readonly #settings: TurnSettings;
  readonly #tree: RowTree;
  readonly #visit: Visit;

  constructor(settings: TurnSettings, tree: RowTree, visit: Visit) {
    this.#settings = settings;
    this.#tree = tree;
    this.#visit = visit;
  }

  fill(drawn: Iterable<[Row, HTMLElement]>): void {
    const actions = textFrom(this.#settings.turnActions).split(/\s+/);
    for (const [row, element] of drawn) {
      const { item, exchange } = row;
      if (row.type === 'footer' && exchange) Object.assign(element, this.#footer(row, exchange, actions));
      if (item?.kind !== 'message') continue;
      const editable = actions.includes('edit') && exchange?.isEarlier === false;
      Object.assign(element, {
        // The footer copies only the main agent's answer.
        noCopy: actions.includes('copy') && item.from !== 'user' && row.parent?.type !== 'activity',
        editable,
        laterTurns: editable ? this.#tree.promptCount - exchange.ordinal : 0,
        request: editable ? requestIn(this.#visit.edits, item.id) : undefined,
      } satisfies Partial<TranscriptMessage>);
    }
  }

  #footer(row: Row, turn: Exchange, listed: readonly string[]): Partial<TurnActions> {
    const { opener, reply, fork } = turn;
    const texts = turn.answer.map(({ text }) => text).filter(Boolean);
    // The source no longer knows an earlier version, so nothing can be asked about it.
    const isCurrent = opener !== undefined && !turn.isEarlier;
    const hasOwnRetry = Boolean(this.#settings.error) && row === this.#tree.root.children?.at(-1);
    const offered: Record<string, boolean> = {
      copy: texts.length > 0,
      rate: isCurrent && texts.length > 0,
      retry: isCurrent && !hasOwnRetry,
      rewind: isCurrent && (reply !== undefined || !hasOwnRetry),
    };
    const subject = reply ?? opener;
    return {
      actions: listed.filter((name) => offered[name]).join(' '),
      promptId: opener?.id ?? '',
      content: texts.join('\n\n'),
      laterTurns: this.#tree.promptCount - turn.ordinal,
      position: (fork?.shown ?? 0) + 1,
      count: fork?.ids.length ?? 1,
      failed: turn.endsInError,
      isVacant: !opener,
      ...(subject && { request: requestIn(this.#visit.requests, subject) }),
    };
  }
}

/** A failed request, with Retry. If the last turn ends in a notice of the same failure, only Retry is added. */
export function renderError(error: TurnSettings['error'], items: readonly Item[], words: Words): unknown {
  if (!error) return nothing;
  const cause = causeOf(error).trim();
  const last = items.findLast((item) => isPrompt(item) || isReply(item));
  const told = last?.kind === 'notice' && last.topic === 'error' ? last.text.trim() : '';
  const isTold = told !== '' && (told.includes(cause) || cause.includes(told));
  const id = (items.findLast(isPrompt) ?? items.find(isReply))?.id ?? '';
  // Text is the app's own sentence, but an error's message may be only "Failed to fetch".
  const isWorded = typeof error === 'string' && cause !== '';
  const text = isWorded ? cause : words.say('requestFailed', { cause: cause || words.say('requestFailedUnknown') });
  return html`<turn-actions
    exportparts="error"
    actions="retry"
    failed
    prompt-id=${id}
    .error=${isTold ? '' : text}
  ></turn-actions>`;
}
