import { html, nothing, render } from 'lit';
import pauseIcon from 'lucide/dist/esm/icons/pause.mjs';
import playIcon from 'lucide/dist/esm/icons/play.mjs';
import restartIcon from 'lucide/dist/esm/icons/rotate-ccw.mjs';
import stepIcon from 'lucide/dist/esm/icons/step-forward.mjs';
import { Transcript, type IconShape } from 'tool-blocks';
import 'tool-blocks/formats/all';
import { icon } from '../../components/content/icon.js';
import { startPage } from '../site/header.js';
import { language, t, type Wording } from '../site/language.js';
import { renderHeadline, renderRecipe, renderScenes } from './pitch.js';
import { Playback } from './playback.js';
import { keepReaderView } from './reader-view.js';
import { AGENTS } from './recordings.js';
import type { Stage } from './scene.js';
import { scenes, sections } from './scenes.js';

const SPEEDS = [0.5, 1, 4, Infinity];

const main = document.querySelector('main')!;
const root = Object.assign(document.createElement('tool-transcript'), { follow: true });
const feed = document.createElement('transcript-feed');
root.append(document.createElement('transcript-toolbar'), feed);
const restoreReaderView = keepReaderView(root);

let speed = 1;
let now: { hash: string; id: string; agent: string; language: string; about: Wording; playback: Playback } | undefined;

/** The address names the scene and the agent, as in `#fix-cart/codex`. */
function start(): void {
  const [askedId, askedAgent = ''] = location.hash.slice(1).split('/');
  // The recordings are in English.
  const first = language() === 'en' ? 'fix-cart' : 'turn';
  const id = Object.hasOwn(scenes, askedId) ? askedId : first;
  const scene = scenes[id];
  const agent = Object.hasOwn(scene.recordings ?? {}, askedAgent) ? askedAgent : 'claude';
  const stage: Stage = {
    root,
    transcript: new Transcript(),
    recording: scene.recordings?.[agent],
    tell: (...text) => void (playing.about = text),
    decision: () => new Promise((done) => root.addEventListener('tb-decision', done, { once: true })),
  };
  const playing = {
    hash: location.hash,
    id,
    agent,
    language: language(),
    about: scene.about,
    playback: new Playback(scene, stage, drawSoon),
  };
  now?.playback.pause();
  now = playing;
  restoreReaderView();
  root.readOnly = !scene.asksReader;
  feed.transcript = stage.transcript;
  playing.playback.speed = speed;
  playing.playback.play();
  draw();
}

function toggle(): void {
  const { playback } = now!;
  if (playback.isOver) start();
  else if (playback.isPlaying) playback.pause();
  else playback.play();
  draw();
}

function step(): void {
  now!.playback.pause();
  void now!.playback.step();
  draw();
}

const valueOf = ({ target }: Event): string => (target as HTMLSelectElement).value;

const iconButton = (id: string, shape: IconShape, label: string, press: () => void, isOff = false) =>
  html`<button id=${id} class="control square" aria-label=${label} title=${label} ?disabled=${isOff} @click=${press}>
    ${icon(shape)}
  </button>`;

function renderAgents(id: string, current: string) {
  const agents = Object.keys(scenes[id].recordings ?? {});
  if (agents.length < 2) return nothing;
  return html`<div class="agents" role="group" aria-label=${t('Agent', '代理')}>
    ${agents.map((agent) => html`<button aria-pressed=${agent === current} @click=${() => (location.hash = `${id}/${agent}`)}>${AGENTS[agent]}</button>`)}
  </div>`;
}

function renderTransport(current: string, { isPlaying, isOver, steps }: Playback) {
  const action = isPlaying ? t('Pause', '暂停') : isOver ? t('Replay', '重播') : t('Play', '播放');
  return html`<div class="transport" role="group" aria-label=${t('Playback', '播放控制')}>
    ${iconButton('play', isPlaying ? pauseIcon : playIcon, action, toggle)}
    ${iconButton('step', stepIcon, t('Step', '单步'), step, isOver)}
    ${iconButton('restart', restartIcon, t('Restart', '从头开始'), start)}
    <select
      id="speed"
      class="control quiet"
      aria-label=${t('Speed', '速度')}
      @change=${(event: Event) => (now!.playback.speed = speed = Number(valueOf(event)))}
    >
      ${SPEEDS.map((each) => html`<option value=${each} ?selected=${each === 1}>${each === Infinity ? t('At once', '立即') : `${each}×`}</option>`)}
    </select>
    <span id="position">${isOver ? t('Finished', '已结束') : t(`Event ${steps}`, `事件 ${steps}`)}</span>
    <select
      id="scene"
      class="control"
      aria-label=${t('Scene', '场景')}
      @change=${(event: Event) => (location.hash = valueOf(event))}
    >
      ${sections.map(
        (section) =>
          html`<optgroup label=${t(...section.heading)}>
            ${Object.entries(section.scenes).map(([id, { title }]) => html`<option value=${id} .selected=${id === current}>${t(...title)}</option>`)}
          </optgroup>`,
      )}
    </select>
  </div>`;
}

function draw(): void {
  const { id, agent, about, playback } = now!;
  const showStage = (): void => main.querySelector('.stage')!.scrollIntoView({ block: 'nearest' });
  render(
    html`${renderHeadline()}
      <section class="stage frame" aria-labelledby="title">
        <div class="caption">
          <h2 id="title">${t(...scenes[id].title)}</h2>
          <p id="about" aria-live="polite">${t(...about)}</p>
          ${renderAgents(id, agent)}
        </div>
        ${root} ${renderTransport(id, playback)}
      </section>
      ${renderRecipe()} ${renderScenes(id, showStage)}`,
    main,
  );
}

let frame = 0;

/** Events may come much faster than frames. */
function drawSoon(): void {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function follow(): void {
  if (now?.hash !== location.hash) return start();
  // A written scene speaks the reader's language, so it starts again in another. Only a recording that was asked for plays on.
  if (now.language === language() || (location.hash && scenes[now.id].recordings)) draw();
  else start();
}

// A step of the history that also changes the language or the theme sends no `hashchange`, but draws the page.
addEventListener('hashchange', follow);
startPage('./', follow);
