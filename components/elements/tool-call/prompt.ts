import { html, nothing, type TemplateResult } from 'lit';
import type { Words } from '../../language/words.js';

const CLAMP_LINES = 3;
const CLAMP_LENGTH = 240;

function clamp(prompt: string): string {
  const start = prompt.slice(0, CLAMP_LENGTH).replace(/[\ud800-\udbff]$/, '');
  const lines = start.split(/(?<=\S.*\n)(?=.*\S)/).slice(0, CLAMP_LINES);
  const shown = lines.join('');
  return shown.length < prompt.length ? `${shown.trimEnd().replace(/\n\s*\n/g, '\n')}…` : prompt;
}

/** What a subagent was asked to do: its first lines, or all of it. */
export function renderPrompt(prompt: string, whole: boolean, toggle: () => void, words: Words): TemplateResult {
  const start = clamp(prompt);
  const isCut = start !== prompt;
  return html`<div part="prompt" class="prompt" dir="auto">
    ${isCut && whole ? html`<tool-markdown .content=${prompt}></tool-markdown>` : html`<span class="start">${start}</span>`}
    ${
      isCut
        ? html`<button type="button" class="quiet" aria-expanded=${whole} @click=${toggle}>
            ${words.say(whole ? 'promptLess' : 'promptMore')}
          </button>`
        : nothing
    }
  </div>`;
}
