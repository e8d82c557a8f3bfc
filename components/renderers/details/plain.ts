import { html } from 'lit';
import type { DrawDetail } from '../renderer.js';
import { renderArguments } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

export const plainDetail: DrawDetail = (call, output, context) =>
  html`${renderArguments(call.input)}${renderOutcome(call, output, context)}`;
