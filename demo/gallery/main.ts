import { html, render } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import 'tool-blocks';
import { linkTo } from '../site/address.js';
import { startPage } from '../site/header.js';
import { t } from '../site/language.js';
import { elements, meaningOf, type Described, type ElementReference } from '../site/manifest.js';
import { chapters, type Entry } from './examples.js';

const cell = (text = ''): string => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');
const code = (text?: string): string => (text ? `\`${cell(text)}\`` : '');

function table(title: string, entries: Described[] = []): string {
  const rows = entries.map(
    (entry) =>
      `| ${code(entry.attribute ?? entry.name) || t('(default)', '（默认）')} | ${cell(meaningOf(entry))} ${code(entry.type?.text)} |\n`,
  );
  return rows.length ? `| ${title} | ${t('Meaning', '含义')} |\n| --- | --- |\n${rows.join('')}\n` : '';
}

const referenceOf = ({ members, slots, events, cssParts, cssStates }: ElementReference): string =>
  table(t('Attribute or property', '特性或属性'), members) +
  table(t('Slot', '插槽'), slots) +
  table(t('Event', '事件'), events) +
  table(t('Part', '部件'), cssParts) +
  table(t('State', '状态'), cssStates);

/** An app would act on the event. Here the reader sees what the app would get. */
function showEvent({ type, detail, currentTarget }: CustomEvent): void {
  (currentTarget as Element).querySelector('output')!.value = `${type} ${JSON.stringify(detail)}`;
}

const renderExample = ([title, markup]: [string, string]) =>
  html`<h3>${title}</h3>
    <div
      class="example"
      @tb-open-path=${showEvent}
      @tb-decision=${showEvent}
      @tb-open-session=${showEvent}
      @tb-compare-sessions=${showEvent}
    >
      <div class="frame">${unsafeHTML(markup)}</div>
      <tool-code language="html" max-lines="9" .content=${markup}></tool-code>
      <output></output>
    </div>`;

function renderEntry([tag, { inChinese, examples }]: [string, Entry]) {
  const element = elements.find(({ tagName }) => tagName === tag)!;
  return html`<section class="element" id=${tag}>
    <h2><code>&lt;${tag}&gt;</code></h2>
    <tool-markdown .content=${t(element.description.replaceAll('\n', ' '), inChinese)}></tool-markdown>
    ${Object.entries(examples).map(renderExample)}
    <details>
      <summary>${t('Reference', '参考')}</summary>
      <tool-markdown .content=${referenceOf(element)}></tool-markdown>
    </details>
  </section>`;
}

function draw(): void {
  const all = chapters();
  render(
    html`<div class="heading">
        <h1>${t('Gallery', '组件一览')}</h1>
        <p>
          ${t('Each tag in each state, beside the markup that draws it. Paste it into any page that loads the script.', '每个标签的各种状态，旁边是对应的 HTML。粘贴到任何已加载脚本的页面即可。')}
        </p>
        <p>
          <a href=${linkTo('mcp-apps.html')}
            >${t('An MCP App needs a server, so it has a page of its own.', 'MCP 应用需要服务器，因此有单独的页面。')}</a
          >
        </p>
      </div>
      <nav class="contents" aria-label=${t('Elements', '标签')}>
        ${all.map(
          ([heading, entries]) =>
            html`<p>${heading}</p>
              ${Object.keys(entries).map((tag) => html`<a href="#${tag}">${tag}</a>`)}`,
        )}
      </nav>
      <div>${all.flatMap(([, entries]) => Object.entries(entries)).map(renderEntry)}</div>`,
    document.querySelector('main')!,
  );
}

startPage('gallery.html', draw);
