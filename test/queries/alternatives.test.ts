/** Branched conversations in each source's own form. Stepping must reach each branch, whole, and no mixture of two. */
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import '../../components/formats/all.js';
import { Transcript } from '../../components/headless.js';
import { Alternatives } from '../../components/queries/alternatives.js';

/** A turn is named by a letter, and has the turns that it follows. `left` are those that the user went back on for it. */
interface Turn {
  name: string;
  path: string[];
  left: string[];
}

/** Each word is the whole conversation after one more turn. */
const turnsOf = (story: string): Turn[] =>
  story.split(' ').map((word, at, words) => ({
    name: word.at(-1)!,
    path: [...word.slice(0, -1)],
    left: [...(words[at - 1] ?? '')].filter((name) => !word.includes(name)),
  }));

let clock = 1e12;
const now = () => new Date((clock += 1000)).toISOString();
const text = (words) => [{ type: 'text', text: words }];
const codex = (type, payload) => ({ timestamp: now(), type, payload });
const opencode = (type, properties) => ({ type, properties: { sessionID: 's', ...properties } });

const LOGS: Record<string, (turn: Turn) => unknown[]> = {
  'Claude Code': ({ name, path }) =>
    [
      { type: 'user', uuid: `u${name}`, parentUuid: path.length ? `a${path.at(-1)}` : null },
      { type: 'assistant', uuid: `a${name}`, parentUuid: `u${name}` },
    ].map((record) => ({
      ...record,
      sessionId: 's',
      isSidechain: false,
      timestamp: now(),
      message: { id: record.uuid, role: record.type, content: text(record.uuid), stop_reason: 'end_turn' },
    })),
  pi: ({ name, path }) =>
    [
      { id: `u${name}`, parentId: path.length ? `a${path.at(-1)}` : null, role: 'user' },
      { id: `a${name}`, parentId: `u${name}`, role: 'assistant' },
    ].map(({ id, parentId, role }) => ({
      type: 'message',
      id,
      parentId,
      timestamp: now(),
      message: { role, content: text(id), timestamp: clock, api: 'a', stopReason: 'stop' },
    })),
  Codex: ({ name, left }) => [
    ...(left.length ? [codex('event_msg', { type: 'thread_rolled_back', num_turns: left.length })] : []),
    codex('event_msg', { type: 'task_started', turn_id: name }),
    ...['user', 'assistant'].map((role) =>
      codex('response_item', { type: 'message', role, content: [{ type: 'input_text', text: role[0] + name }] }),
    ),
    codex('event_msg', { type: 'task_complete', turn_id: name }),
  ],
  opencode: ({ name, left }) => [
    ...(left.length ? [opencode('session.updated', { info: { id: 's', revert: { messageID: `u${left[0]}` } } })] : []),
    ...left.flatMap((each) => ['u', 'a'].map((role) => opencode('message.removed', { messageID: role + each }))),
    opencode('session.updated', { info: { id: 's' } }),
    ...['user', 'assistant'].flatMap((role) => {
      const id = role[0] + name;
      return [
        opencode('message.updated', { info: { id, role, sessionID: 's', finish: 'stop', time: { completed: 3 } } }),
        opencode('message.part.updated', {
          part: { id: `${id}.1`, messageID: id, sessionID: 's', type: 'text', text: id, time: { start: 1, end: 2 } },
        }),
      ];
    }),
    opencode('session.idle', {}),
  ],
};

const idsOf = (names: string[]) => names.flatMap((name) => [`u${name}`, `a${name}`]);
const roleOf = (id: string) => (id.startsWith('u') ? 'user' : 'assistant');

const LISTS: Record<string, (ids: string[]) => unknown> = {
  'AG-UI snapshots': (ids) => ({
    type: 'MESSAGES_SNAPSHOT',
    messages: ids.map((id) => ({ id, role: roleOf(id), content: id })),
  }),
  'the AI SDK': (ids) => ids.map((id) => ({ id, role: roleOf(id), parts: text(id) })),
};

/** What the reader can step to, as the texts of each whole conversation. The first is what they see at first. */
function branchesOf(transcript: Transcript, chosen = new Set<string>(), from = 0): string[] {
  const { items, forks } = new Alternatives(transcript, chosen);
  const shown = items.flatMap((item) => (item.kind === 'message' ? item.text : [])).join(' ');
  const others = [...forks].flatMap(([at, { ids }]) =>
    at < from ? [] : ids.flatMap((id) => (id ? branchesOf(transcript, new Set([...chosen, id]), at + 1) : [])),
  );
  return [shown, ...others];
}

function assertBranches(transcript: Transcript, story: string): void {
  const words = story.split(' ');
  const leaves = words.filter((word) => !words.some((other) => other !== word && other.startsWith(word)));
  const expected = leaves.map((word) => idsOf([...word]).join(' '));
  const branches = branchesOf(transcript);
  assert.equal(branches[0], expected.at(-1), story);
  assert.deepEqual(branches.toSorted(), expected.toSorted(), story);
}

/** Every conversation of this many turns. With `resumes`, a turn may also follow one on a branch that was left. */
function storiesOf(length: number, resumes: boolean): string[] {
  if (length === 1) return ['A'];
  const name = String.fromCharCode(64 + length);
  return storiesOf(length - 1, resumes).flatMap((story) => {
    const words = story.split(' ');
    const parents = words.filter((word) => resumes || words.at(-1)!.startsWith(word));
    return ['', ...parents].map((parent) => `${story} ${parent}${name}`);
  });
}

describe('the alternatives of a branched conversation', () => {
  for (const [source, eventsOf] of Object.entries(LOGS))
    for (const resumes of /Claude|pi/.test(source) ? [false, true] : [false])
      it(`are its branches, in a log of ${source}${resumes ? ' that returns to old ones' : ''}`, () => {
        for (const story of storiesOf(5, resumes)) {
          const transcript = new Transcript();
          const events = turnsOf(story).flatMap(eventsOf);
          for (const event of events) transcript.push(event);
          assertBranches(transcript, story);
          for (const event of events) transcript.push(event);
          assertBranches(transcript, story);
        }
      });

  for (const source of ['Claude Code', 'pi', 'Codex'])
    it(`stay whole when the start of a log of ${source} comes as older history`, () => {
      for (const story of storiesOf(4, source !== 'Codex')) {
        const turns = turnsOf(story).map(LOGS[source]);
        for (let cut = 1; cut < turns.length; cut++) {
          const transcript = new Transcript();
          for (const event of turns.slice(cut).flat()) transcript.push(event);
          transcript.prepend(turns.slice(0, cut).flat());
          assertBranches(transcript, story);
        }
      }
    });

  for (const [source, listOf] of Object.entries(LISTS))
    it(`are its branches, in ${source}`, () => {
      for (const story of storiesOf(5, false)) {
        const transcript = new Transcript();
        for (const { name, path, left } of turnsOf(story)) {
          if (left.length) transcript.keepAlternative(transcript.items.find(({ text }) => text === `u${left[0]}`)!.id);
          const ids = idsOf([...path, name]);
          for (const list of [ids.slice(0, -1), ids]) transcript.push(listOf(list));
        }
        assertBranches(transcript, story);
      }
    });
});
