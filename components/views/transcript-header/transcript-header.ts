import { css, html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import branchIcon from 'lucide/dist/esm/icons/git-branch.mjs';
import '../../language/en/views.js';
import { icon } from '../../content/icon.js';
import type { Run } from '../../queries/digest.js';
import { agentName, HeadingDigest, type Heading } from '../../queries/heading.js';
import * as tb from '../../styles/tokens.js';
import { markDirectionControls } from '../../text/invisible.js';
import { oneLine } from '../../text/one-line.js';
import { RunView } from '../run-view.js';

const headerStyles = css`
  .title,
  .facts > * {
    min-inline-size: 0;
    overflow: clip;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .title {
    font-size: calc(${tb.fontSize} * 1.07);
    font-weight: calc(${tb.fontWeightStrong} + 100);
  }
  /* Each fact has a dot before it. That of the first on a line is pushed outside, and clipped. */
  .clip {
    overflow: clip;
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    margin-inline-start: -1.1em;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .facts > ::before {
    content: '·' / '';
    display: inline-block;
    inline-size: 1.1em;
    color: ${tb.muted};
    text-align: center;
  }
  .facts .icon,
  .dot {
    display: inline-block;
    margin-inline-end: 0.3em;
  }
  .facts .icon {
    inline-size: 1em;
    block-size: 1em;
    vertical-align: -0.14em;
  }
  .dot {
    border: 0.27em solid;
    border-radius: 50%;
    vertical-align: 0.07em;
  }
  .working {
    color: ${tb.accent};
  }
  .erred {
    color: ${tb.danger};
  }
  .waiting,
  .limited {
    color: ${tb.warning};
  }
`;

const STATE_WORDS = {
  working: 'stateWorking',
  waiting: 'stateWaiting',
  stopped: 'stateStopped',
  failed: 'stateFailed',
  erred: 'stateErred',
  limited: 'noticeLimit',
} as const;

const shown = (text: unknown): string => markDirectionControls(oneLine(text));

/**
 * What run this is: its title, state, agent, model, project, branch and date, each only where the source gives it.
 * Without a title, the first prompt stands for one.
 *
 * @tagname transcript-header
 * @csspart title - The run's title.
 * @csspart facts - The line under the title.
 * @csspart state - That the run works, waits, was stopped, failed or reached a limit.
 * @csspart time - When the run began.
 */
export class TranscriptHeader extends RunView<HeadingDigest> {
  static override styles = [...RunView.styles, headerStyles];

  /** The title, in place of the run's own. */
  @property() heading = '';
  /** The agent's name, in place of the run's own. */
  @property() agent = '';
  /** The model's name, in place of the run's own. */
  @property() model = '';
  /** The project's name, in place of the working folder's. */
  @property() project = '';
  /** The Git branch, in place of the run's own. */
  @property() branch = '';
  /** The title's level among the page's headings. */
  @property({ type: Number, useDefault: true }) level = 2;

  protected override createDigest(run: Run): HeadingDigest {
    return new HeadingDigest(run);
  }

  protected override render(): unknown {
    const { words } = this.context;
    const own: Heading = (this.run && this.digest?.describe(this.run)) ?? {};
    const { state, startedAt } = own;
    const title = shown(this.heading || own.title);
    const branch = shown(this.branch || own.branch);
    const names = [agentName(this.agent) || own.agent, this.model || own.model, this.project || own.project].map(shown);
    const date = startedAt && words.time(startedAt, { dateStyle: 'medium', timeStyle: 'short' });
    const facts = [
      state && html`<span part="state" class=${state}><span class="dot"></span>${words.say(STATE_WORDS[state])}</span>`,
      ...names.map((name) => name && html`<span><bdi>${name}</bdi></span>`),
      branch &&
        html`<span
          >${icon(branchIcon)}<span class="spoken">${words.say('headerBranch')} </span><bdi>${branch}</bdi></span
        >`,
      date && html`<time part="time" datetime=${new Date(startedAt).toISOString()}>${date}</time>`,
    ];
    return html`${title ? html`<div part="title" class="title" role="heading" aria-level=${this.level} title=${title}><bdi>${title}</bdi></div>` : nothing}
      <div class="clip">
        <p part="facts" class="facts">${facts.map((fact) => (fact ? html`${fact} ` : nothing))}</p>
      </div>`;
  }
}
