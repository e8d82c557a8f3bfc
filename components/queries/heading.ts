/** What run this is, for the header and for the title of a page. */
import type { Words } from '../language/words.js';
import type { About, Call, Item, Message, RunStatus } from '../model/items.js';
import type { RunUsage } from '../model/turns.js';
import { markDirectionControls } from '../text/invisible.js';
import { oneLine } from '../text/one-line.js';
import { digestOf, type Digest, type Run } from './digest.js';
import { isCutOff } from './turn-rows.js';

/**
 * A run that has simply finished has no state to tell. `erred` is for an error after an answer, which may be that of
 * a hook, with the work done.
 */
export type RunState = 'working' | 'waiting' | 'stopped' | 'failed' | 'erred' | 'limited';

/** Each field is there only if the source gives it. */
export interface Heading {
  readonly title?: string | undefined;
  readonly agent?: string | undefined;
  /** The one that the main agent used last. */
  readonly model?: string | undefined;
  /** The name of the working folder. */
  readonly project?: string | undefined;
  readonly branch?: string | undefined;
  /** Epoch milliseconds. */
  readonly startedAt?: number | undefined;
  readonly state?: RunState | undefined;
}

/** Hand-written tags have neither `about` nor `status`. */
interface DescribedRun extends Run {
  readonly about?: About;
  readonly status?: RunStatus;
  readonly usage: RunUsage;
}

/** The last two are formats, which stand in for an agent that gave no name. */
const AGENT_NAMES = new Map([
  ['claude-code', 'Claude Code'],
  ['codex', 'Codex'],
  ['copilot', 'Copilot CLI'],
  ['gemini', 'Gemini CLI'],
  ['gemini-cli', 'Gemini CLI'],
  ['gemini-api', 'Gemini API'],
  ['atif', ''],
  ['otel', ''],
]);

const ENDINGS = new Map<string, RunState>([
  ['error', 'failed'],
  ['interrupt', 'stopped'],
  ['limit', 'limited'],
]);

/** In characters. A browser's tab shows fewer, and a bookmark about as many. */
const LONGEST_PAGE_TITLE = 80;

/** An agent's name for people. One that is not known is shown as it names itself. */
export const agentName = (agent: string): string => AGENT_NAMES.get(agent) ?? agent;

/** A home folder is no project, and its name is the user's. */
export const projectOf = (cwd = ''): string | undefined =>
  /(?:^~|[\\/](?:home|Users)[\\/][^\\/]+)[\\/]?$/.test(cwd) ? undefined : cwd.split(/[\\/]/).findLast(Boolean);

function tellsEnding(item: Item): boolean {
  if (item.kind === 'notice') return ENDINGS.has(item.topic);
  return item.kind === 'message' || item.kind === 'call' || item.kind === 'thinking';
}

export class HeadingDigest implements Digest {
  readonly #run: Run;
  readonly #taken = new WeakSet<Item>();
  readonly #waiting = new Set<Call>();
  readonly #running = new Set<Call>();
  #prompt?: Message;
  #startedAt?: number;
  #model?: string;
  /** The main agent's last item that says how the run stands. */
  #last?: Item;
  /** The last of those that is no notice is an answer. */
  #hasAnswered = false;

  constructor(run: Run) {
    this.#run = run;
  }

  take(item: Item): void {
    if (item.kind === 'call') {
      this.#waiting[item.status === 'awaiting' ? 'add' : 'delete'](item);
      this.#running[item.status === 'running' || item.status === 'streaming' ? 'add' : 'delete'](item);
    }
    if ('startedAt' in item) this.#startedAt ??= item.startedAt;
    if (this.#run.ownerOf(item)) return;
    if (item.kind === 'message' && item.from === 'user' && item.text.trim()) this.#prompt ??= item;
    if (!this.#taken.has(item) && tellsEnding(item)) this.#last = item;
    this.#taken.add(item);
    if (item !== this.#last || item.kind === 'notice') return;
    this.#hasAnswered = item.kind === 'message' && item.from === 'assistant';
    if ('model' in item) this.#model = item.model ?? this.#model;
  }

  describe(run: DescribedRun): Heading {
    const { title, agent = '', branch } = run.about ?? {};
    return {
      title: oneLine(title) || oneLine(this.#prompt?.text) || undefined,
      agent: agentName(agent) || undefined,
      model: this.#model ?? Object.keys(run.usage.byModel)[0],
      project: projectOf(run.cwd),
      // Git's name for being on no branch.
      branch: branch === 'HEAD' ? undefined : branch,
      startedAt: this.#startedAt,
      state: this.#stateAt(run.status ?? (this.#waiting.size ? 'waiting' : this.#running.size ? 'working' : 'idle')),
    };
  }

  #stateAt(status: RunStatus): RunState | undefined {
    const last = this.#last;
    if (status !== 'idle') return status;
    if (last?.kind === 'notice') return last.topic === 'error' && this.#hasAnswered ? 'erred' : ENDINGS.get(last.topic);
    return isCutOff(last) ? 'stopped' : undefined;
  }
}

export const headingOf = (run: DescribedRun): Heading => digestOf(run, new HeadingDigest(run)).describe(run);

/** What a browser's tab calls the run. Mask the title first: a secret that is cut short is no longer known for one. */
export function pageTitle({ title, agent, project }: Heading, words: Words): string {
  const whole = [...oneLine(title ?? [agent, project].filter(Boolean).join(' · '))];
  const start = whole.slice(0, LONGEST_PAGE_TITLE).join('') + (whole.length > LONGEST_PAGE_TITLE ? '…' : '');
  return markDirectionControls(start) || words.say('exportTitle');
}
