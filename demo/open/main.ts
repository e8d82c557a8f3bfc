import { html, nothing, render } from 'lit';
import saveIcon from 'lucide/dist/esm/icons/download.mjs';
import fileIcon from 'lucide/dist/esm/icons/file-up.mjs';
import folderIcon from 'lucide/dist/esm/icons/folder-open.mjs';
import type { IconShape, Problem, Transcript } from 'tool-blocks';
import 'tool-blocks/formats/all';
import { icon } from '../../components/content/icon.js';
import { problemOf, worded } from '../../components/language/wording.js';
import { Words } from '../../components/language/words.js';
import { headingOf, pageTitle, type Heading } from '../../components/queries/heading.js';
import { allSessions, type ListedSession } from '../../components/sessions/find.js';
import { openSessions } from '../../components/sessions/read.js';
import '../../components/views/transcript-page/index.js';
import { choose, chosen } from '../site/address.js';
import { startPage } from '../site/header.js';
import { counted, language, t } from '../site/language.js';
import { droppedFiles, PickedFolder, sampleFiles, SAMPLES, takeFiles, type PickedFile } from './picked-files.js';
import { renderProblems, renderRefused } from './problems.js';
import { openSaveDialog } from './save-dialog.js';

const TITLE_LENGTH = 60;

/** It has no transcript if there is nothing to show. */
interface Reading {
  readonly transcript?: Transcript;
  readonly heading?: Heading;
  readonly problems: readonly Problem[];
}

interface Job {
  readonly signal: AbortSignal;
  readonly onProgress: (share: number) => void;
}

const main = document.querySelector('main')!;
let folder = new PickedFolder([]);
let sessions: ListedSession[] = [];
let refused: Problem[] = [];
let current: ListedSession | undefined;
let reading: Reading | undefined;
/** From 0 to 1, while files are being read. */
let progress: number | undefined;
let work = new AbortController();

/** Runs a job in place of the one under way. */
async function run(job: (given: Job) => Promise<void>): Promise<void> {
  work.abort();
  const { signal } = (work = new AbortController());
  const onProgress = (share?: number): void => {
    if (signal.aborted) return;
    progress = share;
    draw();
  };
  onProgress(0);
  await job({ signal, onProgress }).catch(() => {
    if (!signal.aborted)
      refused = [{ source: t('What you chose', '所选内容'), ...problemOf(worded('problemFileChanged')) }];
  });
  onProgress(undefined);
}

async function read(from: PickedFolder, session: ListedSession, job: Job): Promise<Reading> {
  job.onProgress(0);
  const { transcript, isEmpty } = await openSessions(from, [session], job);
  job.signal.throwIfAborted();
  const { problems } = transcript;
  if (!isEmpty) return { transcript, heading: headingOf(transcript), problems };
  const nothingToShow = { source: session.log.path, ...problemOf(worded('problemOnlyBookkeeping')) };
  return { problems: problems.length ? problems : [nothingToShow] };
}

function show(session: ListedSession | undefined, found: Reading | undefined): void {
  // The address names a call, which is of no use in another run.
  if (current && current.log.path !== session?.log.path)
    history.replaceState(null, '', location.pathname + location.search);
  current = session;
  reading = found;
}

const switchTo = (session: ListedSession): Promise<void> =>
  run(async (job) => show(session, await read(folder, session, job)));

/** A sample is named in the address, so that a link to one of its calls opens. */
function open(picking: PickedFile[] | Promise<PickedFile[]>, sample = ''): Promise<void> {
  return run(async (job) => {
    const files = await picking;
    if (files.length === 0) return;
    const picked = new PickedFolder(files);
    const sorted = await allSessions(picked, job);
    const session = sorted.sessions.find(({ log }) => log.path === current?.log.path) ?? sorted.sessions.at(0);
    const found = session && (await read(picked, session, job));
    job.signal.throwIfAborted();
    // Files with nothing to show are named, and the open run stays.
    if (reading?.transcript && !found?.transcript && sorted.sessions.length < 2)
      return void (refused = [...(found?.problems ?? []), ...sorted.refused]);
    folder = picked;
    ({ sessions, refused } = sorted);
    choose('sample', sample);
    show(session, found);
  });
}

const nameOf = ({ log }: ListedSession): string => log.path.slice(log.folder.length);

function titleOf(session: ListedSession): string {
  const { log, prompt, startedAt } = session;
  const words = [...(prompt?.replace(/\s+/g, ' ').trim() || nameOf(session))];
  const title = words.slice(0, TITLE_LENGTH).join('') + (words.length > TITLE_LENGTH ? '…' : '');
  const when = startedAt && new Date(startedAt).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
  return `${log.identity?.isSubagent ? t('Subagent: ', '子代理：') : ''}${title}${when ? ` · ${when}` : ''}`;
}

function summary(): string {
  if (progress !== undefined) return t('Reading…', '正在读取…');
  if (!current || !reading?.transcript) return '';
  const { subagents } = current;
  const calls = counted(reading.transcript.calls.size, 'call', '次调用');
  const source = subagents.length ? counted(subagents.length + 1, 'file', '个文件') : nameOf(current);
  return t(`${calls} from ${source}`, `${calls}，来自 ${source}`);
}

const renderPicker = (id: 'files' | 'folder', shape: IconShape, label: string, look: string) =>
  html`<label class="control ${look}" title=${label}>
    ${icon(shape)}<span>${label}</span>
    <input
      id=${id}
      type="file"
      multiple
      ?webkitdirectory=${id === 'folder'}
      @change=${(event: Event) => open(takeFiles(event.target as HTMLInputElement))}
    />
  </label>`;

const renderSessions = () =>
  html`<select
    id="sessions"
    class="control"
    aria-label=${t('Log', '日志')}
    @change=${(event: Event) => switchTo(sessions[(event.target as HTMLSelectElement).selectedIndex])}
  >
    ${sessions.map((session) => html`<option value=${session.log.path} .selected=${session === current}>${titleOf(session)}</option>`)}
  </select>`;

const renderInvitation = () =>
  html`<div class="heading">
    <h1>${t('Open your own log', '打开你的日志')}</h1>
    <p>
      ${t('Drop files or a folder anywhere on this page. They are read in your browser, and nothing is uploaded.', '把文件或文件夹拖到页面任意位置。它们只在你的浏览器中读取，不会上传。')}
    </p>
  </div>`;

const renderSamples = () =>
  html`<div class="samples">
    <h2>${t('Where to find yours', '日志在哪里')}</h2>
    <ul>
      ${Object.entries(SAMPLES).map(
        ([name, { agent, folder }]) =>
          html`<li>
            <b>${agent}</b><code>${folder}</code>
            <button
              class="control quiet"
              aria-label=${t(`Try a sample of ${agent}`, `试试示例：${agent}`)}
              @click=${() => open(sampleFiles(name), name)}
            >
              ${t('Try a sample', '试试示例')}
            </button>
          </li>`,
      )}
    </ul>
    <p>
      ${t('Drop a whole folder to get the subagents too. Streams of ACP, the AI SDK, AG-UI, LangGraph, and the APIs of Anthropic and OpenAI open as well.', '拖入整个文件夹，子代理也会一并打开。也支持 ACP、AI SDK、AG-UI、LangGraph，以及 Anthropic 和 OpenAI API 的事件流。')}
    </p>
  </div>`;

/** The pickers, the status and the problems are the same nodes with or without a run, so that focus stays and changes are heard. */
function draw(): void {
  const transcript = reading?.transcript;
  const save = (): void => openSaveDialog(transcript!, current!.log.stem);
  main.classList.toggle('has-run', Boolean(transcript));
  const name = t('Open a log', '打开日志');
  document.title = reading?.heading ? pageTitle(reading.heading, new Words(language())) : `${name} · tool-blocks`;
  render(
    html`<div class="bar">
        ${transcript ? nothing : renderInvitation()} ${sessions.length > 1 ? renderSessions() : nothing}
        <span id="position" role="status">${summary()}</span>
        <div class="controls">
          ${renderPicker('files', fileIcon, t('Choose files', '选择文件'), transcript ? 'quiet' : 'large primary')}
          ${renderPicker('folder', folderIcon, t('Choose a folder', '选择文件夹'), transcript ? 'quiet' : 'large')}
          ${transcript ? html`<button class="control primary" ?disabled=${progress !== undefined} @click=${save}>${icon(saveIcon)}<span>${t('Save', '保存')}</span></button>` : nothing}
        </div>
        <progress
          id="progress"
          aria-label=${t('Reading', '读取进度')}
          .value=${progress ?? 0}
          ?hidden=${progress === undefined}
        ></progress>
      </div>
      <div id="problems" role="alert" tabindex=${refused.length || reading?.problems.length ? 0 : nothing}>
        ${renderProblems(reading?.problems ?? [])}${renderRefused(refused, sessions.length > 0)}
      </div>
      ${transcript ? html`<transcript-page .transcript=${transcript}></transcript-page>` : renderSamples()}`,
    main,
  );
}

document.addEventListener('dragover', (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  main.classList.add('dropping');
});
document.addEventListener('dragleave', () => main.classList.remove('dropping'));
document.addEventListener('drop', (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  main.classList.remove('dropping');
  void open(droppedFiles(event.dataTransfer));
});
startPage('open.html', draw);
if (Object.hasOwn(SAMPLES, chosen('sample'))) void open(sampleFiles(chosen('sample')), chosen('sample'));
