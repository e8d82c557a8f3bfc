import type { Marks } from '../format.js';

export const isGemini: Marks = (event) => 'projectHash' in event || (event.type === 'init' && 'session_id' in event);
