import { html, nothing } from 'lit';
import { markDirectionControls } from '../text/invisible.js';

export const renderErrorLine = (line: string): unknown =>
  line ? html`<div part="error" class="error-line" dir="auto">${markDirectionControls(line)}</div>` : nothing;
