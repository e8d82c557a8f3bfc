/** The plain form of a tag that an app composed. What the server cannot know is left out of it, and never guessed. */
import type { ElementSketch, Sketch } from '../content/sketch.js';
import { textFrom } from '../dom/converters.js';
import { plainCode, plainDiffs, plainTerminal } from '../plain/boxes.js';
import { plainData } from '../plain/data.js';
import { styledAs, type PlainSetting } from '../plain/form.js';
import { plainProse } from '../plain/prose.js';
import { plainRow } from '../plain/rows.js';
import type { Row } from '../queries/row.js';
import { toHunks } from '../text/hunks.js';
import { asNumber, asText } from '../text/narrow.js';
import { bareRowOf, callOf, filledRow, isOn, textOf, type Pairs } from './composed-rows.js';
import type { Composed } from './server-tag.js';

const WITH_TEXT = ['transcript-message', 'thinking-row', 'tool-markdown', 'tool-code', 'tool-terminal'];

type Change = (drawn: ElementSketch) => Sketch | undefined;

/** Puts what `change` gives in the place of any element inside, at any depth. */
const changed = (drawn: ElementSketch, change: Change): ElementSketch => ({
  ...drawn,
  children: drawn.children?.map((child) =>
    typeof child === 'string' ? child : (change(child) ?? changed(child, change)),
  ),
});

const withoutStatus: Change = ({ attributes }) => (attributes?.part === 'status' ? '' : undefined);

const withoutOutput: Change = ({ attributes }) => (attributes?.class === 'empty' ? '' : undefined);

/** A heading is worded from the calls under it, unless its own props say how it stands. */
const withoutCounts =
  ({ type, state }: Row): Change =>
  (drawn) => {
    const isWorded = type === 'activity' || state?.isWorking || state?.isStopped || state?.durationMs !== undefined;
    const { part = '' } = drawn.attributes ?? {};
    if (isWorded) return undefined;
    if (part === 'label') return { ...drawn, children: ['…'] };
    return ['summary', 'figures', 'status'].includes(part) ? '' : undefined;
  };

function payloadSketch({ tag, props }: Composed, content: string, setting: PlainSetting): Sketch | undefined {
  const [startLine, maxLines] = [props.startLine, props.maxLines].map(asNumber);
  switch (tag) {
    case 'tool-markdown':
      return styledAs(tag, [plainProse(content, setting)]);
    case 'tool-code': {
      const [wrap, header] = [props.wrap, props.header].map(isOn);
      return plainCode({ content, language: asText(props.language), startLine, maxLines, wrap, header }, setting);
    }
    case 'tool-terminal': {
      const [command, stderr] = [props.command, props.stderr].map(asText);
      return plainTerminal({ command, output: content, stderr, streaming: isOn(props.streaming) }, setting);
    }
    case 'tool-json':
      return plainData(props.value, setting);
    case 'tool-diff': {
      const hunks = toHunks(props.hunks);
      const diff = hunks.length ? { hunks } : { before: textFrom(props.oldText), after: textFrom(props.newText) };
      return plainDiffs([diff], { ...setting, isNarrow: props.layout !== 'auto' && props.layout !== 'split' })[0];
    }
    default:
      return undefined;
  }
}

/** Nothing, if the server cannot tell what the tag will show. */
export function composedForms(
  node: Composed,
  { pairs, parent }: { readonly pairs?: Pairs; readonly parent?: Row | undefined },
  writing: PlainSetting,
): ElementSketch[] | undefined {
  const { tag = '', props, children } = node;
  const text = WITH_TEXT.includes(tag) ? textOf(node) : '';
  if (text === undefined) return undefined;
  const bare = bareRowOf(node, parent);
  if (!bare) {
    const drawn = payloadSketch(node, text, writing);
    return typeof drawn === 'object' ? [drawn] : undefined;
  }
  const { call, isStatusKnown = true, mayHaveResult } = (tag === 'tool-call' && callOf(node, pairs)) || {};
  const row = filledRow(node, bare, call, { pairs, cwd: writing.view.cwd });
  const hasDetail = children.some((child) => typeof child !== 'string' && child.props.slot === 'detail');
  const setting = { ...writing, copiesTurns: isOn(props.noCopy), hasOwnBody: () => hasDetail };
  const changes: Change[] = [];
  if (!isStatusKnown) changes.push(withoutStatus);
  if (mayHaveResult) changes.push(withoutOutput);
  if (!call && !row.isCounted) changes.push(withoutCounts(row));
  // In a transcript only prompts are shown as they were typed, but a tag says so itself.
  const plain = isOn(props.plain);
  if (row.item?.kind === 'message' && plain !== (row.item.from === 'user'))
    changes.push(({ attributes }) =>
      attributes?.class === 'markdown' ? plainProse(text, setting, { plain }) : undefined,
    );
  return plainRow(row, undefined, setting).map((form) => changes.reduce(changed, form));
}
