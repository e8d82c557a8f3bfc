// The workloads that the project runs alone. `prepare` is not measured, and `run` ends only once its outcome is drawn.
import { Transcript } from 'tool-blocks';
import 'tool-blocks/formats/all';
import { grown, opening, said, toEvents } from './events.js';
import { linesIn, tellers } from './logs.js';
import { addSearch, app, mountFeed, root } from './mount.js';
import { stressWorkloads } from './stress.js';
import { frame, task, textOf, until } from './waiting.js';
import { answer, history, LAST_WORD, writer } from './workload.js';

const CHARACTERS_A_FRAME = 400;

const logOf = (calls) =>
  new Blob(
    history(calls, 512)
      .flatMap(toEvents)
      .map((event) => `${JSON.stringify(event)}\n`),
  );

async function readLog(log, calls) {
  await mountFeed().read(log);
  await until(() => app.querySelector(`[call-id=c${calls - 1}]`));
}

const reading = (format) => (calls) => {
  const messages = history(calls, 512);
  const log = new Blob(linesIn(format, messages));
  const lastPath = messages.at(-1).parts.at(-1).path;
  return async () => {
    await mountFeed().read(log);
    await until(() => textOf(app).includes(lastPath));
  };
};

/** Hands `text` to `deliver` in deltas of 20 characters, and waits for its last word. */
async function trickle(text, deliver) {
  for (let at = 0; at < text.length; at += 20) {
    if (at % CHARACTERS_A_FRAME === 0) await frame().then(task);
    deliver(text.slice(at, at + 20));
  }
  await until(() => textOf(app).includes(LAST_WORD));
}

function streamBlock(block, text, toDelta, attributes) {
  const transcript = mountFeed(attributes);
  for (const event of opening(block)) transcript.push(event);
  return () => trickle(text, (piece) => transcript.push(grown(toDelta(piece))));
}

function linesOf(size, line) {
  let text = '';
  while (text.length < size) text += `${line()}\n`;
  return text + LAST_WORD;
}

/** Each takes a size, and returns the work to measure. */
const workloads = {
  ...stressWorkloads,
  ...Object.fromEntries(Object.keys(tellers).map((format) => [`read-${format}`, reading(format)])),
  'hand-written'(calls) {
    const call = (index) =>
      `<tool-call id="c${index}" name="Read" input='{"file_path": "src/file${index}.ts"}'></tool-call>`;
    const result = (index) => `<tool-result for="c${index}">export const value = ${index};</tool-result>`;
    let markup = '';
    for (let first = 0; first < calls; first += 5) {
      const indexes = [0, 1, 2, 3, 4].map((offset) => first + offset);
      markup += `<tool-group>${indexes.map(call).join('')}</tool-group>${indexes.map(result).join('')}`;
    }
    return async () => {
      app.innerHTML = root('', markup);
      await until(() => document.getElementById(`c${calls - 1}`).matches(':state(done)'));
    };
  },
  'stream-answer': (size) =>
    streamBlock({ type: 'text', text: '' }, answer(size), (text) => ({ type: 'text_delta', text })),
  'stream-thinking': (size) =>
    streamBlock({ type: 'thinking', thinking: '' }, answer(size), (thinking) => ({ type: 'thinking_delta', thinking })),
  'stream-write': (size) =>
    streamBlock(
      { type: 'tool_use', id: 'c0', name: 'Write', input: {} },
      JSON.stringify({ file_path: 'src/big.ts', content: linesOf(size, writer(3).code) }),
      (partial_json) => ({ type: 'input_json_delta', partial_json }),
      'fold="full"',
    ),
  'shell-output'(size) {
    const transcript = mountFeed();
    const { words } = writer(4);
    const text = linesOf(size, () => `\x1b[32m✓\x1b[0m ${words(8)}`);
    transcript.push(said('m0', 0, { type: 'tool_use', id: 'c0', name: 'Bash', input: { command: 'npm test' } }));
    return () => trickle(text, (piece) => transcript.appendOutput('c0', piece));
  },
  /** A key in every few frames, into the toolbar's search. */
  async typing(calls) {
    await readLog(logOf(calls), calls);
    const type = await addSearch();
    const query = 'parser reads each';
    return async () => {
      for (let length = 1; length <= query.length; length++) {
        type(query.slice(0, length));
        for (let frames = 0; frames < 12; frames++) await frame();
      }
      await until(() => CSS.highlights.has('tb-match'));
    };
  },
  /** From the end to the start, a screen in each frame. */
  async scroll(calls) {
    await readLog(logOf(calls), calls);
    const scroller = app.firstElementChild;
    const isOnScreen = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > 1 && top < innerHeight - 1;
    };
    return async () => {
      const counts = { frames: 0, blankFrames: 0 };
      for (; scroller.scrollTop > 0; counts.frames++) {
        scroller.scrollTop -= scroller.clientHeight;
        await frame().then(task);
        if ([...app.querySelectorAll('[data-spacer]')].some(isOnScreen)) counts.blankFrames++;
      }
      return counts;
    };
  },
  /** 100 calls make 150 rows. */
  async unfold(calls) {
    await readLog(logOf(calls), calls);
    return async () => {
      app.firstElementChild.fold = 'full';
      await frame().then(task);
      await until(() => !app.querySelector(':state(filling)'));
    };
  },
  /** All are on the screen, and each streams an answer on top of 40 calls. */
  async feeds(count) {
    const feed =
      '<tool-transcript follow style="height: 195px"><transcript-feed throttle="0"></transcript-feed></tool-transcript>';
    app.innerHTML = `<div style="display: grid; grid-template-columns: repeat(5, 1fr)">${feed.repeat(count)}</div>`;
    const transcripts = [...app.querySelectorAll('transcript-feed')].map(
      (each) => (each.transcript = new Transcript()),
    );
    const events = [...history(40, 512).flatMap(toEvents), ...opening({ type: 'text', text: '' })];
    for (const transcript of transcripts) for (const event of events) transcript.push(event);
    await frame().then(task);
    return () =>
      trickle(answer(20_000), (text) => {
        for (const transcript of transcripts) transcript.push(grown({ type: 'text_delta', text }));
      });
  },
  async remove(calls) {
    // A first, short run loads what any transcript needs, and that stays.
    await readLog(logOf(100), 100);
    app.replaceChildren();
    const log = logOf(calls);
    return () => readLog(log, calls);
  },
};

let work;
window.steps = {
  async prepare(name, size) {
    work = await workloads[name](size);
  },
  run: () => work(),
  clear: () => app.replaceChildren(),
};
