import type { viewer as english } from '../en/viewer.js';
import type { Phrase } from '../wording.js';

export const viewer: Record<keyof typeof english, Phrase> = {};
