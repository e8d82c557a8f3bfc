/** Writes the markup of examples, laid out as a person would. */
export const lines = (...markup: string[]): string => markup.join('\n');
const indented = (markup: string): string => markup.replace(/^/gm, '  ');
export const within = (opening: string, ...inside: string[]): string =>
  `<${opening}>\n${indented(lines(...inside))}\n</${opening.split(' ')[0]}>`;

export const call = (name: string, input: object, attributes = '', ...inside: string[]): string => {
  const opening = `tool-call name="${name}"${attributes && ` ${attributes}`} input='${JSON.stringify(input)}'`;
  return inside.length ? within(opening, ...inside) : `<${opening}></tool-call>`;
};
export const result = (text: string, attributes = ''): string =>
  text.includes('\n')
    ? within(`tool-result ${attributes}`.trim(), text)
    : `<${`tool-result ${attributes}`.trim()}>${text}</tool-result>`;
export const opened = (name: string, input: object, text: string): string =>
  call(name, input, 'fold="full"', result(text));
