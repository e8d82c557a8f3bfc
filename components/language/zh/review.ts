import type { review as english } from '../en/review.js';
import type { Phrase } from '../wording.js';

export const review: Record<keyof typeof english, Phrase> = {};
