import { html, render } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { byId, language } from '../site/header.js';
import { elements, type Described, type ElementReference } from '../site/manifest.js';
import { examples } from './examples.js';
import './gallery.css';

const cell = (text = ''): string => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');
const code = (text?: string): string => (text ? `\`${cell(text)}\`` : '');

function table(title: string, entries: Described[] = []): string {
  const rows = entries.map(
    ({ name, attribute, type, description }) =>
      `| ${code(attribute ?? name)} | ${cell(description)} ${code(type?.text)} |\n`,
  );
  return rows.length ? `| ${title} | Meaning |\n| --- | --- |\n${rows.join('')}\n` : '';
}

const referenceOf = ({ members, events, cssParts, cssStates }: ElementReference): string =>
  table('Attribute or property', members) +
  table('Event', events) +
  table('Part', cssParts) +
  table('State', cssStates);

const section = (element: ElementReference) =>
  html`<section class="element" id=${element.tagName}>
    <h2><code>&lt;${element.tagName}&gt;</code></h2>
    <tool-markdown .content=${element.description}></tool-markdown>
    ${Object.entries(examples[element.tagName] ?? {}).map(
      ([title, markup]) =>
        html`<h3>${title}</h3>
          <div class="example">
            <tool-transcript class="frame" lang=${language()}>${unsafeHTML(markup)}</tool-transcript>
            <tool-code language="html" wrap max-lines="6" .content=${markup}></tool-code>
          </div>`,
    )}
    <details>
      <summary>Reference</summary>
      <tool-markdown .content=${referenceOf(element)}></tool-markdown>
    </details>
  </section>`;

const order = Object.keys(examples);
const ordered = elements.toSorted((a, b) => order.indexOf(a.tagName) - order.indexOf(b.tagName));

render(
  html`<nav aria-label="Elements">${ordered.map(({ tagName }) => html`<a href="#${tagName}">${tagName}</a>`)}</nav>
    <div>
      <div class="heading">
        <h1>Gallery</h1>
        <p>Each element in each state, beside the markup that draws it.</p>
      </div>
      ${ordered.map(section)}
    </div>`,
  byId('gallery'),
);
