import { css } from 'lit';
import { fontSize, spaces, text, tint, token } from './tokens.js';

/** The gap between the blocks of Markdown. */
export const blockGap = token('--tb-block-gap', spaces(2.5));
/** The size of second-level headings; the first level follows it. */
export const headingSize = token('--tb-heading-size', css`calc(${fontSize} * 1.15)`);
/** The weight of bold prose and bold output. */
export const fontWeightBold = token('--tb-font-weight-bold', '600');
/** The ground of code inside a sentence. */
export const inlineCodeBackground = token('--tb-inline-code-background', tint(text, 6));
