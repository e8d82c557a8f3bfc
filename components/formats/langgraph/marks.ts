import type { Marks } from '../format.js';

export const isLangGraph: Marks = (event) => event.lc === 1 || event.type === 'human' || event.type === 'ai';
