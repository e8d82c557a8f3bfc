import { expect } from '@open-wc/testing';
import { toHTML, toMarkdown } from '../../components/html/index.js';
import { drawnNodes, findAll, settle } from '../support/dom.js';
import { ask, call, prompt, result, say, turnEnd } from '../support/events.js';
import { runFilledWith } from '../support/exports.js';
import { draw, filled, until } from '../support/feed.js';

const VIEWS = ['toolbar', 'outline', 'plan', 'changes', 'timeline', 'usage', 'feed'];
const READ_ATTRIBUTES = ['title', 'alt', 'aria-label', 'aria-valuetext', 'placeholder', 'download'];
const TOPICS = ['error', 'retry', 'compaction', 'command', 'task', 'info', 'limit', 'refusal'];

/** What a saved run does not hold: an answer in every kind of Markdown, usage, requests and problems. */
function addLiveWork(transcript, text) {
  const answer = `# ${text}\n\n[${text}](https://example.org "${text}") [${text}](/${text}:1) ![${text}](/${text})
\\(${text}\\) $${text}$ \`${text}\` a[^${text}]\n\n- [x] ${text}\n\n|${text}|\n|-|\n\n[^${text}]: ${text}\n\n~~~${text}\n${text}\n~~~`;
  const question = { question: text, header: text, options: [{ label: text, description: text }] };
  for (const topic of TOPICS) transcript.addNotice({ topic, text });
  transcript.push([
    prompt(text),
    call('grep', 'Grep', { pattern: text }),
    result('grep', `${text}.js:1:${text}\nsome ${text}`),
    call('todo', 'TodoWrite', { todos: [{ content: text, activeForm: text, status: 'in_progress' }] }),
    result('todo'),
    say(answer),
    turnEnd({ modelUsage: { [text]: { inputTokens: 1, outputTokens: 1 } } }),
    call('run', 'Bash', { command: text, description: text }),
    ask('run', { description: text, decision_reason: text, blocked_path: text }),
    call('question', 'AskUserQuestion', { questions: [question] }),
    ask('question'),
  ]);
  return transcript.read(`${JSON.stringify(say('More'))}\n{${text}\n`, { name: text });
}

/** Where one of the controls is drawn, spoken or shown as a tooltip as it is. */
const unmarkedIn = (root, controls: RegExp, isProse = (_node) => false) =>
  [...drawnNodes(root)].flatMap((node) => {
    const texts = node instanceof Element ? READ_ATTRIBUTES.map((name) => node.getAttribute(name)) : [node.nodeValue];
    const element = node instanceof Element ? node : node.parentElement;
    if (!texts.some((text) => controls.test(text ?? '')) || isProse(element)) return [];
    return `${node.getRootNode().host?.localName} ${element?.localName}.${element?.className}`;
  });

describe('a character that reorders text', () => {
  for (const [name, text, controls, isProse] of [
    ['is marked everywhere, if it is an override', 'a\u202eb\u202dc', /[\u202d\u202e]/],
    // Right-to-left prose has a use for these.
    ['is marked outside prose', 'a\u202bb\u2067c', /[\u202b\u2067]/, (element) => element?.closest('.markdown')],
  ] as const) {
    it(name, async () => {
      const transcript = runFilledWith(text);
      const views = VIEWS.map((view) => `<transcript-${view}></transcript-${view}>`).join('');
      const root = await draw(`<tool-transcript fold="full" path-links times>${views}</tool-transcript>`);
      const feed = Object.assign(root.lastElementChild, { transcript });
      await settle();
      await addLiveWork(transcript, text);
      await until(() => findAll(root, '[aria-live] *').length > 0);
      for (const fold of ['full', 'header', 'line']) {
        root.fold = fold;
        await settle();
        await filled(feed);
        expect([...new Set(unmarkedIn(root, controls, isProse))], fold).to.eql([]);
      }
      if (isProse) return;
      expect(toMarkdown(transcript)).not.to.match(controls);
      // Without script, these are not drawn. They hold the exact text for the tags.
      const page = new DOMParser().parseFromString(toHTML(transcript), 'text/html').body;
      for (const data of page.querySelectorAll('[hidden], tool-result')) data.remove();
      expect(unmarkedIn(page, controls)).to.eql([]);
    });
  }
});
