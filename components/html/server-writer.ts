/** The first HTML of a React or Vue component, from its props and its children. */
import '../export/preload.js';

import { sketch, type ElementSketch } from '../content/sketch.js';
import { Words } from '../language/words.js';
import { PLAIN_TAGS } from '../plain/tags.js';
import type { Row } from '../queries/row.js';
import { DEFAULT_VIEW, override, type View } from '../queries/view.js';
import { asText, withoutGaps } from '../text/narrow.js';
import type { Transcript } from '../transcript/transcript.js';
import { composedForms } from './composed-forms.js';
import { bareRowOf, pairsIn, type Pairs } from './composed-rows.js';
import { FEED_FORM, feedHtml } from './feed-form.js';
import { countForms, type Composed, type WrittenForm } from './server-tag.js';
import { writeHtml, writingSetting } from './write-html.js';

/** What flows down to a component from those around it. */
export interface Surroundings {
  readonly view: View;
  readonly words: Words;
  readonly follows?: boolean;
  readonly pairs?: Pairs;
  readonly parent?: Row | undefined;
}

export interface WrittenTag {
  readonly attributes: Readonly<Record<string, string>>;
  readonly forms: readonly WrittenForm[];
  readonly inside: Surroundings;
}

const OUTERMOST: Surroundings = { view: DEFAULT_VIEW, words: new Words('en') };

/** The page expects a node, also where the server has nothing to say. */
const NO_FORM: WrittenForm = { attributes: { slot: 'static', hidden: '' }, html: '' };

const formOf = ({ attributes, children = [] }: ElementSketch): WrittenForm => ({
  attributes: { ...attributes, slot: 'static' },
  html: writeHtml(children, attributes?.['data-tag']),
});

function insideOf(node: Composed, around: Surroundings): Surroundings {
  const { tag, props } = node;
  const lang = asText(props.lang);
  const own = { ...around, view: override(around.view, props, 0), words: lang ? new Words(lang) : around.words };
  if (tag === 'tool-transcript')
    return { ...own, follows: props.follow === true, pairs: pairsIn(node), parent: undefined };
  return { ...own, parent: bareRowOf(node, around.parent) ?? around.parent };
}

function feedForm({ props }: Composed, { view, words, follows }: Surroundings): WrittenForm {
  if (!props.transcript) return NO_FORM;
  const html = feedHtml(props.transcript as Transcript, {
    view,
    words,
    follows,
    turnActions: asText(props.turnActions),
    hasFailed: Boolean(props.error),
    hasHeaders: Boolean(props.renderHeader),
    hasFooters: Boolean(props.renderFooter),
    drawsData: Boolean(props.renderData),
  });
  return { attributes: FEED_FORM, html };
}

function write(node: Composed, around = OUTERMOST): WrittenTag {
  const { tag = '', props } = node;
  const inside = insideOf(node, around);
  const [fold, hide, show, cwd] = [props.fold, props.hide, props.show, props.cwd].map(
    (value) => asText(value) || undefined,
  );
  const attributes = withoutGaps({ fold, hide, show, cwd, follow: props.follow === true ? '' : undefined }) as Record<
    string,
    string
  >;
  if (tag === 'transcript-feed') return { attributes, forms: [feedForm(node, inside)], inside };
  if (!PLAIN_TAGS.includes(tag)) return { attributes, forms: [], inside };
  const drawn = composedForms(node, around, writingSetting(inside.words, inside.view));
  // A block that is hidden has an empty form, which keeps its children out of sight.
  const [own, after] = drawn?.length === 0 ? [sketch('div', [], 'tb-plain')] : (drawn ?? []);
  const forms = [own, after].slice(0, countForms(tag)).map((form) => (form ? formOf(form) : NO_FORM));
  return { attributes: { ...attributes, 'defer-hydration': '' }, forms, inside };
}

/** A page's bundle has none. */
export const writeTag: typeof write | undefined = write;
