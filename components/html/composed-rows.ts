/** Reads the tags that an app composed as rows, as far as their props tell. The elements do the same once they are live. */
import { dataFrom, textFrom } from '../dom/converters.js';
import { dedent } from '../controllers/child-content.js';
import { formFrom } from '../elements/tool-approval/form-slot.js';
import { CallLinks, ParsedProperties } from '../elements/tool-call/call-state.js';
import { toWording } from '../language/wording.js';
import { toBlocks, toContent, unwrapResultText } from '../model/content-blocks.js';
import type { Approval, Call, Item, Message, Result } from '../model/items.js';
import { toChangedFiles } from '../queries/changed-files.js';
import type { Row, Turn } from '../queries/row.js';
import { countIn, reportOf } from '../queries/tally.js';
import { asTopic } from '../renderers/block-rows.js';
import { waitsForUser } from '../renderers/call-row.js';
import { asStatus } from '../templates/status.js';
import { asList, asNumber, asText, isFields } from '../text/narrow.js';
import type { Composed } from './server-tag.js';

const ROW_TYPES: Readonly<Record<string, Row['type']>> = {
  'tool-call': 'item',
  'transcript-message': 'item',
  'thinking-row': 'item',
  'turn-summary': 'item',
  'turn-work': 'work',
  'tool-group': 'group',
  'context-group': 'context',
  'edit-group': 'edits',
  'computer-group': 'computer',
  'subagent-activity': 'activity',
  'diff-summary': 'changes',
  'turn-actions': 'footer',
};

/** What these hold is text, a result's content or another run, and never a call or a result of this one. */
const CLOSED = ['tool-result', 'transcript-message', 'thinking-row', 'transcript-feed', 'tool-transcript'];

/** A template gives an attribute without a value as empty text. */
export const isOn = (value: unknown): boolean => value === '' || Boolean(value);

const inDefaultSlot = ({ children }: Composed): Composed['children'] =>
  children.filter((child) => typeof child === 'string' || !child.props.slot);

const nodesIn = (node: Composed): Composed[] => inDefaultSlot(node).filter((child) => typeof child !== 'string');

/** The nodes under one, in order. It does not look into those that `stopsAt` names. */
function nodesUnder(node: Composed, stopsAt: (tag: string) => boolean): Composed[] {
  return nodesIn(node).flatMap((child) =>
    stopsAt(child.tag ?? '') ? [child] : [child, ...nodesUnder(child, stopsAt)],
  );
}

/** The library's tags that a node holds itself, also through the app's own elements. */
const heldBy = (node: Composed): Composed[] => nodesUnder(node, (tag) => tag in ROW_TYPES || CLOSED.includes(tag));

function childText(node: Composed): string | undefined {
  const texts = inDefaultSlot(node).map((child) => (typeof child === 'string' ? child : child.tag && childText(child)));
  return texts.includes(undefined) ? undefined : texts.join('');
}

/** What a tag shows. Nothing, if a component of the app's has yet to give that. */
export function textOf(node: Composed): string | undefined {
  const { content, verbatim } = node.props;
  if (content !== undefined && content !== null) return textFrom(content);
  const text = childText(node);
  return text && !isOn(verbatim) ? dedent(text) : text;
}

/** The results under a root that name their call. */
export interface Pairs {
  readonly results: ReadonlyMap<string, Composed>;
  /** No component of the app's stands under the root, so there are no others. */
  readonly isWhole: boolean;
}

export function pairsIn(root: Composed): Pairs {
  const nodes = nodesUnder(root, (tag) => CLOSED.includes(tag));
  const results = nodes.filter(({ tag, props }) => tag === 'tool-result' && props.for);
  return {
    results: new Map(results.map((node) => [textFrom(node.props.for), node])),
    isWhole: nodes.every(({ tag }) => tag),
  };
}

/** A result that is the app's own markup, which no renderer draws. */
const isMarkup = (result: Composed): boolean =>
  (result.props.content ?? result.props.blocks ?? undefined) === undefined && nodesIn(result).length > 0;

function resultOf(node: Composed): Result {
  const { content, blocks, error } = node.props;
  const details = dataFrom(node.props.details);
  return {
    content: toContent(content ?? dataFrom(blocks) ?? unwrapResultText(textOf(node) ?? '')),
    error: isOn(error),
    details: isFields(details) ? details : undefined,
  };
}

function approvalOf({ props }: Composed): Approval {
  const texts = ['decision', 'description', 'warning', 'blockedPath', 'rule', 'reason', 'optionId'];
  return {
    requestId: '',
    noReason: isOn(props.noReason),
    form: formFrom(props),
    ...Object.fromEntries(texts.map((name) => [name, asText(props[name]) || undefined])),
    ...Object.fromEntries(['options', 'wording', 'answers', 'values'].map((name) => [name, dataFrom(props[name])])),
  };
}

export interface ComposedCall {
  readonly call: Call;
  readonly isStatusKnown: boolean;
  /** It may have a result that stands where the server cannot see it. */
  readonly mayHaveResult: boolean;
}

export function callOf(node: Composed, pairs: Pairs | undefined): ComposedCall {
  const { props } = node;
  const id = textFrom(props.callId) || textFrom(props.id);
  const held = heldBy(node);
  const source = held.findLast(({ tag }) => tag === 'tool-result') ?? pairs?.results.get(id);
  const result = source && resultOf(source);
  const request = held.findLast(({ tag }) => tag === 'tool-approval');
  const approval = request && approvalOf(request);
  const requestUpdate = (): void => undefined;
  const links = new CallLinks({ requestUpdate });
  if (approval) links.addApproval({ decision: approval.decision, requestUpdate });
  const derived = links.statusWith(result && { result, richNodes: undefined, arrivedAt: 0, requestUpdate });
  const mayHaveResult = !source && !pairs?.isWhole;
  const status = asStatus(props.status) ?? (derived === 'running' && mayHaveResult ? undefined : derived);
  const parsed = new ParsedProperties();
  const named = { name: textFrom(props.name), input: parsed.inputOf(props.input), result };
  const call: Call = {
    kind: 'call',
    id,
    ...named,
    result: source && isMarkup(source) ? undefined : result,
    action: parsed.actionOf(props.action, named),
    // A queued call's verb has no tense, so it claims nothing.
    status: status ?? 'queued',
    output: textFrom(props.output) || undefined,
    approval,
    durationMs: asNumber(props.duration),
    items: [],
  };
  return { call, isStatusKnown: status !== undefined, mayHaveResult };
}

/** Counts the calls under a node in all that is `around` them, and says whether it has seen them all. */
function countCalls(node: Composed, around: readonly Row[], pairs: Pairs | undefined): boolean {
  return heldBy(node).every((child) => {
    if (!child.tag) return false;
    const row = bareRowOf(child);
    if (!row || CLOSED.includes(child.tag)) return true;
    if (child.tag === 'tool-call') {
      const { call, isStatusKnown } = callOf(child, pairs);
      if (!isStatusKnown) return false;
      countIn(around, reportFor(call), 1);
    }
    return countCalls(child, [row, ...around], pairs);
  });
}

const reportFor = (call: Call): NonNullable<Row['report']> =>
  reportOf({ ...call, waitsForUser: waitsForUser(call) }, call.approval !== undefined && !call.approval.decision);

/** A tag's place among the rows, with nothing of what it shows. Without an id, the element itself is the key of its fold. */
export function bareRowOf({ tag = '', props }: Composed, parent?: Row): Row | undefined {
  const type = ROW_TYPES[tag];
  return type && { type, key: textFrom(props.callId) || textFrom(props.blockId) || textFrom(props.id), parent };
}

function itemOf(node: Composed, { key: id, parent }: Row): Item | undefined {
  const { tag, props } = node;
  const durationMs = asNumber(props.duration);
  if (tag === 'turn-summary') {
    const [inputTokens, outputTokens, costUsd] = [props.inputTokens, props.outputTokens, props.cost].map(asNumber);
    const shown = isOn(props.hideDuration) ? undefined : durationMs;
    return { kind: 'turn-end', id, durationMs: shown, inputTokens, outputTokens, costUsd };
  }
  if (tag === 'subagent-activity') {
    const activity = { title: textFrom(props.summary), rewound: isOn(props.rewound) };
    return parent?.type === 'item' && !activity.title ? undefined : { kind: 'activity', id, ...activity, items: [] };
  }
  if (tag !== 'thinking-row' && tag !== 'transcript-message') return undefined;
  const said = { id, text: textOf(node) ?? '', streaming: isOn(props.streaming) };
  if (tag === 'thinking-row') return { kind: 'thinking', ...said, withheld: isOn(props.withheld), durationMs };
  const topic = props.from === 'system' && asTopic(props.topic);
  if (topic)
    return {
      kind: 'notice',
      ...said,
      topic,
      sender: asText(props.sender),
      wording: toWording(props.wording, said.text),
    };
  // A notice without a topic is drawn as a message, with a class of its own.
  const from = (props.from === 'user' || props.from === 'system' ? props.from : 'assistant') as Message['from'];
  return { kind: 'message', ...said, from, attachments: toBlocks(asList(props.attachments)) };
}

/** The row of a tag. If the calls in it cannot all be seen, it counts none of them. */
export function filledRow(
  node: Composed,
  bare: Row,
  call: Call | undefined,
  { pairs, cwd }: { readonly pairs: Pairs | undefined; readonly cwd: string | undefined },
): Row & { readonly isCounted: boolean } {
  const { tag = '', props } = node;
  const isCounted = CLOSED.includes(tag) || countCalls(node, [bare], pairs);
  const files = toChangedFiles(dataFrom(props.files), cwd);
  return {
    ...bare,
    isCounted,
    tally: isCounted ? bare.tally : undefined,
    item: call ?? itemOf(node, bare),
    report: call && reportFor(call),
    children: heldBy(node).some((child) => child.tag === 'subagent-activity') ? [] : undefined,
    state: { isWorking: isOn(props.working), isStopped: isOn(props.stopped), durationMs: asNumber(props.duration) },
    actions: isOn(props.flat) ? 0 : Infinity,
    turn: { files, hasEdits: files.length > 0 } as Turn,
  };
}
