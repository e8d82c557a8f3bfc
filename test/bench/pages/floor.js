// Near the least a browser can do: bare DOM, append-only Markdown, no highlighting, no safety.
import './base.css';
import * as smd from 'streaming-markdown';

const add = (parent, tag, className = '', textContent = '') =>
  parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
const parserIn = (element) => smd.parser(smd.default_renderer(element));

const scroller = add(document.getElementById('app'), 'div', 'scroll'),
  content = add(scroller, 'div', 'content');
new ResizeObserver(() => {
  scroller.scrollTop = scroller.scrollHeight;
}).observe(content);
const results = new Map();
let live;

window.peer = {
  prose: '.message',
  convert: (messages) => messages,
  open(messages) {
    for (const {
      parts: [prose, ...calls],
    } of messages) {
      const message = add(content, 'div', 'message skippable'),
        parser = parserIn(add(message, 'div'));
      smd.parser_write(parser, prose.text);
      smd.parser_end(parser);
      for (const call of calls) {
        const details = add(message, 'details', 'tool');
        details.setAttribute('call-id', call.id);
        add(details, 'summary', '', `${call.name} ${call.path}`);
        results.set(details, call.result);
      }
    }
  },
  unfold() {
    for (const [details, result] of results) {
      add(details, 'pre', 'output', result);
      details.open = true;
    }
  },
  start() {
    live = parserIn(add(content, 'div', 'message'));
  },
  delta: (delta) => smd.parser_write(live, delta),
  end: () => smd.parser_end(live),
};
