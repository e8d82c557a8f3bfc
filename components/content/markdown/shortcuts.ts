import type { TokenizerObject, Tokens } from 'marked';

/** Tries one of marked's rules only where it could match. Compiling them all takes longer than reading most answers. */
const onlyAt =
  (start: RegExp) =>
  (source: string): false | undefined =>
    start.test(source) ? false : undefined;

/** Bullets of one line of prose each, and then the end, or a blank line and what cannot belong to the list. */
const SIMPLE_LIST = /^(?:- (?:[a-z]|`[^`\n]|\*\*\w).*\S(?:\n(?=- )|(?=\n?$|\n\n[a-z#])))+(?<!\n)/i;

/** Quicker ways to the tokens that marked's rules give. `false` hands over to the rule itself. */
export const SHORTCUTS: TokenizerObject = {
  code: onlyAt(/^[ \t]/),
  fences: onlyAt(/^ *[`~]{3}/),
  heading: onlyAt(/^ *#/),
  hr: onlyAt(/^ *[-_*][ \t]*[-_*]/),
  blockquote: onlyAt(/^ *>/),
  def: onlyAt(/^ *\[/),
  table: onlyAt(/^.*\n *[-|:][-|: \t]*(?:\n|$)/),
  lheading: onlyAt(/^(?:.+\n)+? *[=-]+[ \t]*(?:\n|$)/),
  link: onlyAt(/^!?\[/),
  reflink: onlyAt(/^!?\[/),
  autolink: onlyAt(/^</),
  del: onlyAt(/^~/),
  list(source) {
    const raw = SIMPLE_LIST.exec(source)?.[0];
    if (!raw) return onlyAt(/^ *[-+*\d]/)(source);
    const items = raw.split(/^/m).map((line): Tokens.ListItem => {
      const text = line.slice(2).trimEnd();
      const tokens = [{ type: 'text', raw: text, text, tokens: this.lexer.inline(text) }];
      return { type: 'list_item', raw: line, task: false, loose: false, text, tokens };
    });
    return { type: 'list', raw, ordered: false, start: '', loose: false, items };
  },
  paragraph(source) {
    const text = /^\S.*(?=\n\n|\n?$)/.exec(source)?.[0];
    return text === undefined ? false : { type: 'paragraph', raw: text, text, tokens: this.lexer.inline(text) };
  },
};
