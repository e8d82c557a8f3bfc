/** What a list of sessions shows: its entries narrowed, filtered, and laid out as lines under their days. */
import '../language/en/sessions.js';
import type { Words } from '../language/words.js';
import { markDirectionControls } from '../text/invisible.js';
import { asFields, asList, asText, asTime } from '../text/narrow.js';
import { oneLine } from '../text/one-line.js';
import { agentName, projectOf } from './heading.js';

export interface SessionMatch {
  /** The item of the transcript that holds the match. */
  readonly itemId?: string | undefined;
  readonly snippet: string;
}

/** One entry of a `session-list`. */
export interface ListedSession {
  readonly id: string;
  readonly title?: string | undefined;
  /** A format's name, such as `claude-code`, or any name for people. */
  readonly agent?: string | undefined;
  /** The working folder, whose name is the project's. */
  readonly cwd?: string | undefined;
  /** An ISO date, or epoch milliseconds. */
  readonly updatedAt?: string | number | undefined;
  readonly path?: string | undefined;
  readonly isWorking?: boolean | undefined;
  readonly matches?: readonly SessionMatch[] | undefined;
}

/** A session as it is shown. A text that it lacks is empty. */
export interface ShownSession {
  readonly given: ListedSession;
  readonly id: string;
  readonly title: string;
  readonly agent: string;
  readonly project: string;
  readonly time: number | undefined;
  readonly isWorking: boolean;
  readonly matches: readonly SessionMatch[];
}

/** An empty text lets everything through. */
export interface SessionFilters {
  readonly text: string;
  readonly agent: string;
  readonly project: string;
}

/** A day's line has the first session of that day. */
export interface SessionLine {
  readonly kind: 'day' | 'session' | 'match';
  readonly key: string;
  readonly session: ShownSession;
  readonly match?: SessionMatch;
}

export const MOST_MATCHES_SHOWN = 3;
/** In characters: little enough that the match itself fits a narrow list. */
const LONGEST_LEAD = 28;
const DAY_MS = 86_400_000;

const shown = (text: unknown): string => markDirectionControls(oneLine(text));

function toMatches(value: unknown): SessionMatch[] {
  return asList(value).flatMap((match) => {
    const { itemId, snippet } = asFields(match);
    return typeof snippet === 'string' && snippet.trim() ? { itemId: asText(itemId), snippet } : [];
  });
}

/** Newest first. An entry with no id is left out, and of several with one id the newest counts. */
export function toSessions(value: unknown): ShownSession[] {
  const all = asList(value).flatMap((given): ShownSession | [] => {
    const fields = asFields(given);
    const id = asText(fields.id);
    if (!id) return [];
    const time = new Date(asTime(fields.updatedAt) ?? NaN).getTime();
    return {
      given: given as ListedSession,
      id,
      title: shown(fields.title),
      agent: shown(agentName(asText(fields.agent) ?? '')),
      project: shown(projectOf(asText(fields.cwd))),
      time: Number.isNaN(time) ? undefined : time,
      isWorking: fields.isWorking === true,
      matches: toMatches(fields.matches),
    };
  });
  const ids = new Set<string>();
  return all
    .sort((a, b) => (b.time ?? -Number.MAX_VALUE) - (a.time ?? -Number.MAX_VALUE))
    .filter(({ id }) => !ids.has(id) && ids.add(id));
}

/** Each word of the text must be in the title or the project. */
export function filterSessions(sessions: readonly ShownSession[], filters: SessionFilters): ShownSession[] {
  const wanted = filters.text.toLowerCase().split(/\s+/).filter(Boolean);
  return sessions.filter(
    ({ title, agent, project }) =>
      (!filters.agent || agent === filters.agent) &&
      (!filters.project || project === filters.project) &&
      wanted.every((word) => `${title} ${project}`.toLowerCase().includes(word)),
  );
}

/** The midnight before a moment, in the reader's time zone. */
const dayOf = (time: number): number => new Date(time).setHours(0, 0, 0, 0);

export function sessionLines(sessions: readonly ShownSession[]): SessionLine[] {
  const lines: SessionLine[] = [];
  let lastDay = '';
  for (const session of sessions) {
    const day = `day ${session.time === undefined ? '' : dayOf(session.time)}`;
    if (day !== lastDay) lines.push({ kind: 'day', key: (lastDay = day), session });
    lines.push({ kind: 'session', key: `session ${session.id}`, session });
    for (const [index, match] of session.matches.slice(0, MOST_MATCHES_SHOWN).entries())
      lines.push({ kind: 'match', key: `match ${index} ${session.id}`, session, match });
  }
  return lines;
}

export function dayName(time: number | undefined, now: number, words: Words): string {
  if (time === undefined) return words.say('sessionsUndated');
  // Rounded, because a day on which the clocks change is not 24 hours long.
  const daysAgo = Math.round((dayOf(now) - dayOf(time)) / DAY_MS);
  if (daysAgo === 0 || daysAgo === 1) return words.say(daysAgo ? 'sessionsYesterday' : 'sessionsToday');
  const isThisYear = new Date(time).getFullYear() === new Date(now).getFullYear();
  return words.time(time, isThisYear ? { weekday: 'short', month: 'short', day: 'numeric' } : { dateStyle: 'medium' });
}

/** The snippet in pieces, of which every second is a match. It starts shortly before the first. */
export function snippetPieces(snippet: string, query: string): string[] {
  const pattern = query
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  if (!pattern) return [shown(snippet)];
  const matcher = new RegExp(`(${pattern})`, 'iu');
  const lead = snippet.search(matcher) - LONGEST_LEAD;
  const text = lead > 0 ? `…${snippet.slice(lead).replace(/^[\udc00-\udfff]|^\w{1,12}\s+/, '')}` : snippet;
  return oneLine(text).split(matcher).map(markDirectionControls);
}
