import { parseJson } from '../text/narrow.js';

/** The value of a property that takes data, or that data as JSON text, as its attribute gives it. */
export const dataFrom = (value: unknown): unknown => (typeof value === 'string' ? parseJson(value) : value);
