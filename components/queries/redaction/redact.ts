/** Masks a run by walking its saved form, so that a field which is added there is masked with no word of it here. */
import { fieldsByQuestion, toForm } from '../../model/form.js';
import { digitsAt, withDigitsOf } from '../../text/digits.js';
import { asFields, asList, asText, isFields, type Fields } from '../../text/narrow.js';
import { Transcript } from '../../transcript/transcript.js';
import type { Place } from './find.js';
import { readName } from './judgement.js';
import { leaveOutOfSaved, type LeaveOutOptions } from './leave-out.js';
import { originOf, type Origin } from './origin.js';
import { Secrets, type FoundSecret } from './secrets.js';

export interface RedactOptions extends LeaveOutOptions {
  /** More to mask: each match, or only its group named `secret`. Text is taken as a regular expression. */
  readonly patterns?: readonly (RegExp | string)[] | undefined;
  /** The marks, as in `found`, of matches to leave as they are. The other marks do not change. */
  readonly keep?: readonly string[] | undefined;
}

export interface Redaction {
  readonly transcript: Transcript;
  readonly found: readonly FoundSecret[];
}

/** Gives the text that is to stand for one in the transcript. */
type Rewrite = (text: string, place: Place) => string;

interface Position extends Place {
  /** In data of a tool's or an app's own, whose keys and numbers are content too. */
  readonly isForeign?: boolean;
  /** The names to judge its values by, where their keys say less. */
  readonly names?: ReadonlyMap<string, string> | undefined;
}

/** The fields that hold such data. */
const FOREIGN = new Set(['input', 'value', 'metadata', '_meta', 'structuredContent', 'suggestions', 'answers']);
/** The fields that hold the model's own words for what a thing is. Masking one, as a user's pattern might, would lose the item. */
const VOCABULARY = new Set([
  'format',
  'kind',
  'type',
  'status',
  'from',
  'topic',
  'decision',
  'change',
  'lists',
  'gathers',
  'purpose',
  'does',
  'direction',
  'mediaType',
  'covers',
  'tentative',
]);

const isMedia = ({ type, media_type: a, mediaType: b, mimeType: c }: Fields): boolean =>
  type === 'media' || type === 'base64' || /^(?:image|audio|video)\//.test(asText(a ?? b ?? c) ?? '');

/** A browser's tool names the element that its `text` is typed into. */
const isPasswordField = ({ element, target }: Fields): boolean =>
  /pass(?:word|phrase|code)/i.test(asText(element ?? target) ?? '');

/** What the paths and the command in a call say about its texts. */
function originIn(fields: Fields): Origin | undefined {
  const sources = [fields.input, fields.action, fields].flatMap((holder) =>
    Object.entries(asFields(holder)).flatMap(([key, value]) =>
      /path$|^file(?:_?name)?$|_file$|^command$|^cmd$/i.test(key)
        ? [value].flat().filter((each) => typeof each === 'string')
        : [],
    ),
  );
  return sources.length ? originOf([...new Set(sources)].join(' ')) : undefined;
}

/** A form's value is a secret if its field's name or label says so, under its key in `values` and in `answers` alike. */
function secretNamesIn(form: Fields): Map<string, string> {
  const names = new Map<string, string>();
  for (const [question, { name, label = '' }] of fieldsByQuestion(toForm(form))) {
    const telling = [name, label.trim().replace(/\s+/g, '_')].find((each) => readName(each));
    if (telling) names.set(name, telling).set(question, telling);
  }
  return names;
}

/** Copies saved data with each of its texts rewritten. An id is rewritten alike wherever it stands, so what it pairs stays paired. */
class Copier {
  readonly #rewrite: Rewrite;

  constructor(rewrite: Rewrite) {
    this.#rewrite = rewrite;
  }

  /** `digits` is how a number was written, if it has more of them than it can hold. */
  copy(value: unknown, at: Position, digits?: string): unknown {
    if (typeof value === 'string') return this.#rewrite(value, at);
    if (isFields(value)) return withDigitsOf(value, this.#copyFields(value, at));
    if (Array.isArray(value)) return withDigitsOf(value, this.#copyList(value, at));
    if (typeof value !== 'number' || !at.isForeign) return value;
    const text = digits ?? String(value);
    const rewritten = this.#rewrite(text, at);
    return rewritten === text ? value : rewritten;
  }

  #copyList(list: readonly unknown[], at: Position): unknown[] {
    if (list.every((each) => typeof each === 'string')) {
      if (at.name === 'lines' && list.every((line) => /^[ +\\-]/.test(line) && !line.includes('\n')))
        return this.#copyJoined(list, 1, '\n', at);
      if (/^(?:command|cmd|args|argv)$/.test(at.name ?? '') && list.every((word) => !/\s/.test(word)))
        return this.#copyJoined(list, 0, ' ', { ...at, name: 'command' });
    }
    return list.map((each, index) => {
      // A value may follow its flag, and a header or a variable may be a pair of its name and its value.
      const before = list[index - 1];
      const isNamed = typeof before === 'string' && at.isForeign && (list.length === 2 || before.startsWith('--'));
      return this.copy(
        each,
        isNamed && !/\d/.test(before) ? { ...at, name: before } : at,
        digitsAt(list, String(index)),
      );
    });
  }

  /** The lines of a diff, without their signs, and the words of a command are read as one text. */
  #copyJoined(parts: readonly string[], sign: number, joint: string, at: Position): string[] {
    const rewritten = this.#rewrite(parts.map((part) => part.slice(sign)).join(joint), at).split(joint);
    return parts.map((part, index) => part.slice(0, sign) + (rewritten[index] ?? ''));
  }

  #copyFields(fields: Fields, at: Position): Fields {
    const origin = ('input' in fields || 'path' in fields ? originIn(fields) : undefined) ?? at.origin;
    const names = !at.isForeign && isFields(fields.form) ? secretNamesIn(fields.form) : undefined;
    const entries = Object.entries(fields).map(([key, value]): [string, unknown] => {
      if (typeof value === 'string') {
        if (!at.isForeign && VOCABULARY.has(key) && /^[a-z][a-z\d/+._-]{0,80}$/.test(value)) return [key, value];
        if (key === 'data' && isMedia(fields)) return [key, this.#copyMedia(value, fields)];
      }
      if (key === 'text' && isPasswordField(fields))
        return [key, this.copy(value, { ...at, origin, name: 'password' })];
      const name = /^value$/i.test(key)
        ? (asText(fields.name ?? fields.key ?? fields.Name ?? fields.Key) ?? at.name)
        : key;
      const inner = {
        name: at.names?.get(key) ?? name,
        names: key === 'values' || key === 'answers' ? names : undefined,
        origin: key === 'items' ? undefined : origin,
        isForeign: at.isForeign || FOREIGN.has(key) || (key === 'values' && names !== undefined),
      };
      const copiedKey = at.isForeign || !/^[A-Za-z_]+$/.test(key) ? this.#rewrite(key, {}) : key;
      return [copiedKey, this.copy(value, inner, digitsAt(fields, key))];
    });
    const copy = Object.fromEntries(entries);
    return fields.kind === 'message' && copy.text !== fields.text
      ? withCitationsMoved(copy, asText(fields.text) ?? '')
      : copy;
  }

  /** A text file that is attached is encoded, but no less readable for that. */
  #copyMedia(data: string, { mediaType, media_type, mimeType, name }: Fields): string {
    if (/[^\w+/=\r\n-]/.test(data.slice(0, 200))) return this.#rewrite(data, {});
    if (!/^(?:text\/|application\/(?:json|xml|x?-?yaml))/.test(asText(mediaType ?? media_type ?? mimeType) ?? ''))
      return data;
    let bytes;
    try {
      bytes = atob(data);
    } catch {
      return this.#rewrite(data, {});
    }
    const rewritten = this.#rewrite(bytes, { origin: originOf(asText(name) ?? '') });
    return rewritten === bytes ? data : btoa(rewritten);
  }
}

/** A citation is kept as an offset into its message. One before the first change stays; a later one is counted from the end. */
function withCitationsMoved(message: Fields, before: string): Fields {
  const after = asText(message.text) ?? '';
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const move = (at: unknown): number =>
    Number(at) <= same ? Number(at) : Math.max(same, Number(at) + after.length - before.length);
  const attachments = asList(message.attachments)
    .map(asFields)
    .map((block) => (block.citedAt ? { ...block, citedAt: asList(block.citedAt).map(move) } : block));
  return attachments.length ? { ...message, attachments } : message;
}

/** Masks a run with `secrets`, which afterwards masks the same secrets in any other text, such as a message or a title. */
export function maskRun(transcript: Transcript, secrets: Secrets, options: RedactOptions = {}): Transcript {
  const { shortenHome, omitImages, omitThinking } = options;
  const learner = new Copier((text, place) => (secrets.learn(text, place), text));
  // What is left out may still be what shows another text to be a secret.
  const saved = transcript.toSaved();
  learner.copy(saved, {});
  const shown = leaveOutOfSaved(saved, { omitImages, omitThinking });
  // Taking an image out of a text makes one that was not learnt.
  const masker = new Copier((text, place) =>
    omitImages ? secrets.mask(text, place) : secrets.maskLearnt(text, place),
  );
  const copy = new Transcript();
  // A user's pattern may hold a home folder, so those are shortened last.
  copy.push(leaveOutOfSaved(masker.copy(shown, {}) as typeof saved, { shortenHome }));
  return copy;
}

/** A new transcript in which what looks secret is masked, with the same mark for the same secret. It is a net, not a proof. */
export function redact(transcript: Transcript, options: RedactOptions = {}): Redaction {
  const secrets = new Secrets(options.patterns, options.keep);
  return { transcript: maskRun(transcript, secrets, options), found: secrets.found };
}

/** One text with its secrets masked, such as a message that quotes a log. */
export const maskSecrets = (text: string): string => new Secrets().mask(text);
