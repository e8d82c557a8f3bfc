import { html, nothing, render } from 'lit';
import type { ToolCode } from 'tool-blocks';
import { byId } from './header.js';
import { tokens, type Described } from './manifest.js';
import './token-editor.css';

const ROLE = /^--tb-(color-\w+|font|font-mono|font-size|space|radius|duration)$/;

const preview = document.querySelector('tool-transcript')!;
const values = new Map<string, string>();
const probe = document.body.appendChild(document.createElement('i'));
const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

/** A colour input takes only six hex digits. */
function hexOf(token: Described): string {
  probe.style.color = values.get(token.name) ?? `var(${token.name}, ${token.default})`;
  canvas.fillStyle = getComputedStyle(probe).color;
  canvas.fillRect(0, 0, 1, 1);
  return `#${[...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((part) => part.toString(16).padStart(2, '0')).join('')}`;
}

function set(name: string, value: string): void {
  if (value) values.set(name, value);
  else values.delete(name);
  preview.style.setProperty(name, value);
  draw();
}

function field(token: Described) {
  const { name } = token;
  const onInput = (event: Event) => set(name, (event.target as HTMLInputElement).value);
  const isColour = /^--tb-color-(?!scheme)/.test(name);
  return html`<div class="token" title=${token.description ?? ''}>
    <label for=${name}><code>${name}</code></label>
    ${isColour ? html`<input type="color" aria-label="Pick ${name}" .value=${hexOf(token)} @input=${onInput} />` : nothing}
    <input
      id=${name}
      type="text"
      placeholder=${isColour ? hexOf(token) : (token.default ?? '')}
      .value=${values.get(name) ?? ''}
      @input=${onInput}
    />
  </div>`;
}

function draw(): void {
  const others = tokens.filter(({ name }) => !ROLE.test(name));
  render(
    html`${tokens.filter(({ name }) => ROLE.test(name)).map(field)}
      <details>
        <summary>${others.length} values that follow from them</summary>
        ${others.map(field)}
      </details>`,
    byId('tokens'),
  );
  const lines = [...values].map(([name, value]) => `  ${name}: ${value};\n`);
  byId<ToolCode>('css').content = `:root {\n${lines.join('') || '  /* Change a value above. */\n'}}`;
}

document.addEventListener('site-change', draw);
draw();
