import type { sessions as english } from '../en/sessions.js';
import type { Phrase } from '../wording.js';

export const sessions: Record<keyof typeof english, Phrase> = {};
