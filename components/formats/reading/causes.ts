/** Says in a user's words why a file or a line is not what was expected. */

const UNPACK = 'Unpack it first.';
const NOT_TEXT = 'A transcript is JSON text.';

/** How each kind of file starts when it is decoded as UTF-8, which puts U+FFFD for every byte that is not. */
const SIGNATURES = [
  ['\x1f\uFFFD', `This is a gzip file. ${UNPACK}`],
  ['PK\x03\x04', `This is a zip file. ${UNPACK}`],
  ['(\uFFFD/\uFFFD', `This is a Zstandard file. ${UNPACK}`],
  ['\uFFFD7zXZ', `This is an xz file. ${UNPACK}`],
  ['BZh91AY', `This is a bzip2 file. ${UNPACK}`],
  ['\uFFFDPNG', `This is a PNG image. ${NOT_TEXT}`],
  ['\uFFFD\uFFFD\uFFFD\uFFFD\0', `This is a JPEG image. ${NOT_TEXT}`],
  ['GIF8', `This is a GIF image. ${NOT_TEXT}`],
  ['%PDF-', `This is a PDF document. ${NOT_TEXT}`],
  ['SQLite format 3', 'This is an SQLite database. Export the session from it as JSON.'],
] as const;

const HEAD_LENGTH = 64;
const SHOWN_LENGTH = 40;
const TIMESTAMP = /^\W?(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?:\d\d:\d\d|[A-Z][a-z]{2} +\d\d? \d\d:\d\d|\d{10}\b)/;

/** The first characters of a source, which tell a file that is not text. */
export class FileHead {
  readonly #decoder = new TextDecoder();
  #text = '';

  add(chunk: string | Uint8Array): void {
    if (this.#text.length >= HEAD_LENGTH) return;
    this.#text +=
      typeof chunk === 'string'
        ? chunk.slice(0, HEAD_LENGTH)
        : this.#decoder.decode(chunk.subarray(0, HEAD_LENGTH), { stream: true });
  }

  /** Set once the file is certain to be of another kind. */
  get otherKind(): string | undefined {
    return SIGNATURES.find(([start]) => this.#text.startsWith(start))?.[1];
  }

  /** Why nothing in the file could be read, if its start tells. */
  get cause(): string | undefined {
    if (this.otherKind || !this.#text.includes('\0')) return this.otherKind;
    const isWide = /^\uFFFD{0,2}\0?(?:[ -~\s]\0){2}/.test(this.#text);
    return isWide ? 'This is UTF-16 text. Save the file as UTF-8.' : `This is a binary file. ${NOT_TEXT}`;
  }
}

/** For text that starts as JSON should. The engine's own words name the place. */
export function syntaxErrorIn(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return `It is not valid JSON: ${error.message}`;
  }
  return whyNotJson(text);
}

export function whyNotJson(line: string): string {
  const start = JSON.stringify(line.slice(0, SHOWN_LENGTH) + (line.length > SHOWN_LENGTH ? '…' : ''));
  const prefix = line.startsWith('\x1b') ? 'colour codes' : TIMESTAMP.test(line) ? 'a timestamp' : undefined;
  if (!prefix) return `It is not valid JSON. It begins ${start}.`;
  return `It is not valid JSON. It begins with ${prefix}: ${start}. Remove what stands before the JSON.`;
}
