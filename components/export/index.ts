/** The entry `tool-blocks/html`. */
export { toHTML, type HTMLOptions } from './to-html.js';
export { toMarkdown } from './to-markdown.js';
