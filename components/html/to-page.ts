import { wordsFor } from '../language/words.js';
import { withDigitsListed } from '../model/saving.js';
import { headingOf, pageTitle, type Heading } from '../queries/heading.js';
import { maskSecrets } from '../queries/redaction/redact.js';
import type { Fold } from '../queries/view.js';
import { fingerprint } from '../text/fingerprint.js';
import type { Transcript } from '../transcript/transcript.js';
import type { Sketch } from '../content/sketch.js';
import { addressOf } from '../export/address.js';
import { momentOf } from '../export/blocks/block.js';
import { literalHtml } from '../export/escaping.js';
import { rowsOf, shownRun } from '../export/shown-run.js';
import { problemsHtml } from './problems.js';
import { nestedHtml, writingSetting } from './write-html.js';

export interface PageOptions {
  /** The text of `dist/tool-blocks.js`. */
  readonly script: string;
  /** The text of `themes/static.css`, and after it that of a theme, if one is wanted. */
  readonly styles: readonly string[];
  /** For the browser's tab, in place of the run's own. */
  readonly title?: string | undefined;
  /** English or Chinese, which the script holds too. */
  readonly lang?: string | undefined;
  readonly fold?: Fold | undefined;
}

/** `#selectable` is for Chromium, whose select-all takes nothing from a page that has all of its text in shadow roots. */
const PAGE_STYLES = `
:root { color-scheme: var(--tb-color-scheme, light dark); background: var(--tb-color-background, Canvas); font-family: system-ui, sans-serif; }
body { margin: 0; }
#selectable { position: absolute; }
main { display: flex; flex-direction: column; }
main > :is(.tb-static, #static) { box-sizing: border-box; inline-size: min(100%, 54rem); margin-inline: auto; padding: 0.75rem; }
main > header h1 { margin: 0; font-size: 1.15em; display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; }
main > header p { margin: 0; color: var(--static-muted); }
main > #problems { inline-size: min(100% - 1.5rem, 52.5rem); }
#problems { position: relative; padding: 0.375rem 0.75rem; padding-inline-start: 2.25rem; border: 0; border-radius: var(--static-radius); background: color-mix(in srgb, var(--static-warning) 9%, transparent); font-size: calc(var(--tb-font-size, 0.875rem) * 0.9); }
#problems::before { content: '!' / ''; position: absolute; inset: 0.625rem 0.75rem; inline-size: 0.875rem; block-size: 0.875rem; border: 1px solid; border-radius: 50%; color: var(--static-warning); font: 700 0.625rem/0.875rem system-ui, sans-serif; text-align: center; }
#problems :is(p, ul, li, details, details > div) { margin-block: 0; }
#problems > p { padding-block: 0.125rem; }
#problems b { color: inherit; }
.live { block-size: 100dvh; }
.live #problems { max-block-size: 20dvh; padding-inline-end: 2.25rem; overflow: auto; outline-offset: -2px; }
.live > transcript-page { flex: 1; min-block-size: 0; }
.live > :is(header, #static) { display: none; }
@media print { .live { display: block; block-size: auto; } }
`;

/**
 * Runs before the static text is parsed, and puts it in a `noscript`, so that it never becomes elements. The file itself has
 * no such tag, because a host that blocks scripts by policy would then show nothing.
 */
const START = `{
const saved = document.getElementById('saved');
const page = new (customElements.get('transcript-page'))();
page.transcript = new ToolBlocks.Transcript();
page.transcript.push(JSON.parse(saved.textContent));
const { fold, model, project, key } = saved.dataset;
Object.assign(page, { fold, comments: true, storageKey: key });
Object.assign(page.header, { model, project });
page.append(...document.querySelectorAll('#problems'));
saved.parentNode.className = 'live';
saved.before(page);
addEventListener('DOMContentLoaded', () => document.querySelector('noscript, #static').remove());
document.write('<noscript>');
}`;

const base64 = (bytes: Uint8Array): string => btoa(String.fromCharCode(...bytes));

/** How the page's policy names an inline text, and the attribute that its element needs for that. */
async function permit(text: string): Promise<{ source: string; attribute: string }> {
  // A page on plain HTTP has no digests. A nonce does as well, but differs from one export to the next.
  if (!crypto.subtle) {
    const nonce = base64(crypto.getRandomValues(new Uint8Array(18)));
    return { source: `'nonce-${nonce}'`, attribute: ` nonce="${nonce}"` };
  }
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return { source: `'sha256-${base64(new Uint8Array(digest))}'`, attribute: '' };
}

async function inline(tag: 'script' | 'style', given: string): Promise<{ source: string; html: string }> {
  // The parser drops carriage returns, and the digest must be of what it keeps.
  const text = given.replaceAll('\r', '');
  const { source, attribute } = await permit(text);
  return { source, html: `<${tag}${attribute}>${text}</${tag}>` };
}

/** Draws times in UTC, since the reader's time zone is not known. It is asked in reading order, and each minute is said once. */
function clockInUtc(): (epochMs: number) => Sketch {
  let last: string | undefined;
  return (epochMs) => {
    const moment = momentOf(epochMs);
    if (!moment) return '';
    const attributes = {
      class: moment.whole === last ? 'repeat' : undefined,
      datetime: moment.iso,
      title: moment.whole,
    };
    last = moment.whole;
    return { tag: 'time', attributes, children: [moment.clock] };
  };
}

/** For a reader without script. */
function headerHtml({ title, agent, model, project, branch, startedAt }: Heading): string {
  const facts = [agent, model, project, branch, momentOf(startedAt)?.whole].filter(Boolean).join(' · ');
  if (!title && !facts) return '';
  const heading = title ? `<h1 dir="auto">${literalHtml(title)}</h1>` : '';
  return `<header class="tb-static">${heading}<p>${literalHtml(facts)}</p></header>`;
}

/**
 * A whole document that needs no other file. It holds the run twice: as text for a reader without script, and as a
 * saved transcript, which the script shows in its place.
 */
export async function toPage(transcript: Transcript, options: PageOptions): Promise<string> {
  const words = wordsFor(options.lang);
  const { fold = 'header' } = options;
  // The saved run may hold neither the model nor the working folder, so the header is told of them apart.
  const heading = headingOf(transcript);
  const { model = '', project = '' } = heading;
  const title = options.title ?? heading.title;
  const run = shownRun(transcript);
  const problems = problemsHtml(run.problems, words);
  // The problems stay at the top of the page, so the feed is not told of them.
  const saved = JSON.stringify({ ...withDigitsListed(run.toSaved()), problems: [] }).replaceAll('<', '\\u003c');
  const setting = { ...writingSetting(words, { fold, cwd: run.cwd }), timeSketch: clockInUtc(), isNarrow: true };
  const text = nestedHtml(rowsOf(run), setting, ({ item }) => ({ id: item && addressOf(item.id) }));
  const [styles, library, start] = await Promise.all([
    inline('style', PAGE_STYLES + options.styles.join('\n')),
    // Either of these would change where the parser thinks the script ends. They occur only in strings and patterns.
    inline('script', options.script.replace(/<(?=!--|\/script)/gi, '\\x3C')),
    inline('script', START),
  ]);
  const policy = `default-src 'none'; script-src ${library.source} ${start.source}; style-src ${styles.source}; img-src data: https: http:; media-src data: https: http:`;
  return `<!doctype html>
<html lang="${words.lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${literalHtml(pageTitle({ ...heading, title: title && maskSecrets(title) }, words))}</title>
<link rel="icon" href="data:,">
${styles.html}
</head>
<body>
<div id="selectable"><br></div>
<main>
${headerHtml(heading)}
${problems && `<div id="problems" slot="problems" class="tb-static problems" tabindex="0">${problems}</div>`}
<script id="saved" type="application/json" data-fold="${literalHtml(fold)}" data-model="${literalHtml(model)}" data-project="${literalHtml(project)}" data-key="${literalHtml(fingerprint(saved))}">${saved}</script>
${library.html}
${start.html}
<div id="static">
${text}
</div>
</main>
</body>
</html>
`;
}
