import '../../payloads/tool-markdown/index.js';
import '../../controllers/events.js';
import { define } from '../../context/define.js';
import { ThinkingRow } from './thinking-row.js';

define('thinking-row', ThinkingRow);

export { ThinkingRow };

declare global {
  interface HTMLElementTagNameMap {
    'thinking-row': ThinkingRow;
  }
}
