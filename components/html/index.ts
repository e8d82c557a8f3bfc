/** The entry `tool-blocks/html`. */
import '../export/preload.js';

export { registerLanguage, type Strings } from '../language/languages.js';
export { toHTML, type HTMLOptions } from './to-html.js';
export { toMarkdown, type MarkdownOptions } from '../export/to-markdown.js';
