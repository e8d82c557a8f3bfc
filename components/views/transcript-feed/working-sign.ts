import { css, html, type TemplateResult } from 'lit';
import type { Words } from '../../language/words.js';
import type { Item } from '../../model/items.js';
import * as tb from '../../styles/tokens.js';
import type { Transcript } from '../../transcript/transcript.js';

export const workingSignStyles = css`
  .working {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1)};
    min-block-size: ${tb.rowHeight};
    color: ${tb.muted};
  }
  .dot {
    border: ${tb.spaces(0.625)} solid;
    border-radius: 50%;
    animation: breathe calc(${tb.duration} * 4) ease-in-out infinite alternate;
  }
  .dot:nth-child(2) {
    animation-delay: ${tb.duration};
  }
  .dot:nth-child(3) {
    animation-delay: calc(${tb.duration} * 2);
  }
  @keyframes breathe {
    to {
      opacity: 0.25;
    }
  }
  @media print {
    .working {
      display: none;
    }
  }
`;

/** The agent is at work, and nothing of its answer is to be seen yet. `held` is text that the feed keeps back. */
export function awaitsFirstToken(transcript: Transcript, held: Item | undefined): boolean {
  if (transcript.status !== 'working' || transcript.catchingUp) return false;
  const isBlank = (item: Item): boolean =>
    item === held ||
    item.kind === 'notice' ||
    (item.kind === 'message' && item.from === 'assistant' && !item.text && !item.attachments?.length);
  const last = transcript.items.findLast((item) => !isBlank(item));
  return !last || last.kind === 'turn-end' || (last.kind === 'message' && last.from === 'user');
}

export const renderWorkingSign = (words: Words): TemplateResult =>
  html`<div part="working" class="working" role="progressbar" aria-label=${words.say('feedWorking')}>
    <span class="dot"></span><span class="dot"></span><span class="dot"></span>
  </div>`;
