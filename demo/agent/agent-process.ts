/** An agent's process, which reads and writes one JSON-RPC message a line. */
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { isFields, parseJson, type Fields } from '../../components/text/narrow.js';

export interface AgentCommand {
  /** What messages call it. */
  readonly name: string;
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
}

interface Listener {
  message(message: Fields): void;
  /** A line of its output that is no message. */
  strayLine(line: string): void;
  /** It could not start, or has ended by itself. */
  ended(cause: string): void;
}

const GRACE_MS = 2000;
const LAST_WORDS_LENGTH = 600;
/** In a group of its own, the commands that an agent started can be ended with it. Windows has no groups. */
const HAS_GROUPS = process.platform !== 'win32';

export class AgentProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #closed: Promise<unknown>;
  #ending?: Promise<void>;

  constructor({ name, program, args, cwd }: AgentCommand, listener: Listener) {
    const child = (this.#child = spawn(program, args, { cwd, detached: HAS_GROUPS }));
    this.#closed = new Promise((resolve) => child.once('close', resolve));
    let lastWords = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      process.stderr.write(text);
      lastWords = (lastWords + text).slice(-LAST_WORDS_LENGTH);
    });
    // A write to an agent that has gone fails, and its exit says why.
    child.stdin.on('error', () => {});
    createInterface({ input: child.stdout }).on('line', (line) => {
      if (this.#ending || !line.trim()) return;
      const message = parseJson(line);
      if (isFields(message) && message.jsonrpc === '2.0') listener.message(message);
      else listener.strayLine(stripVTControlCharacters(line));
    });
    child.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      const cause = code === 'ENOENT' ? 'there is no such command. Install it, or give its whole path.' : message;
      if (!this.#ending) listener.ended(`Could not start ${name}: ${cause}`);
    });
    child.on('exit', async (code, signal) => {
      // Its last output may be unread, but a command that it left running would hold the pipes open for ever.
      await Promise.race([this.#closed, sleep(GRACE_MS)]);
      const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      if (!this.#ending) listener.ended(`${name} ${how}.\n${stripVTControlCharacters(lastWords)}`.trim());
    });
  }

  send(message: Fields): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Asks it to end, and then makes sure. The listener hears no more. */
  end(): Promise<void> {
    return (this.#ending ??= (async () => {
      this.#child.stdin.end();
      this.#signal('SIGTERM');
      await Promise.race([this.#closed, sleep(GRACE_MS)]);
      this.#signal('SIGKILL');
    })());
  }

  #signal(signal: NodeJS.Signals): void {
    const { pid } = this.#child;
    try {
      if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, signal);
    } catch {
      // Nothing of it is left.
    }
  }
}
