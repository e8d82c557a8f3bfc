/** Some English that we wrote, and its Chinese. The pattern's groups hold a log's words, which are handed on as they are. */
export type Sentence = readonly [english: RegExp | string, chinese: string | ((...groups: string[]) => string)];

function opening(text: string, [english, chinese]: Sentence): { length: number; chinese: string } | undefined {
  const found = typeof english === 'string' ? text.startsWith(english) && [english] : english.exec(text);
  if (!found) return undefined;
  const [whole = '', ...groups] = found;
  const fill = (template: string): string => template.replace(/\$(\d)/g, (_, number) => groups[number - 1] ?? '');
  return { length: whole.length, chinese: typeof chinese === 'string' ? fill(chinese) : chinese(...groups) };
}

/** Takes sentences off the start of `text` for as long as they are known. Every pattern must begin with `^`. */
export function retellStart(text: string, sentences: readonly Sentence[]): { chinese: string; rest: string } {
  let [chinese, rest] = ['', text];
  while (rest) {
    const [next] = sentences.flatMap((sentence) => opening(rest, sentence) ?? []);
    if (!next) break;
    chinese += next.chinese;
    rest = rest.slice(next.length).trimStart();
  }
  return { chinese, rest };
}

/** A text that is not ours to its end is the log's, and stays as it is. */
export function retellWhole(text: string, sentences: readonly Sentence[]): string {
  const { chinese, rest } = retellStart(text, sentences);
  return rest ? text : chinese;
}
