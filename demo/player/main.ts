import { html, nothing, render } from 'lit';
import { Transcript } from 'tool-blocks';
import { byId } from '../site/header.js';
import { Playback } from './playback.js';
import type { Scene, Stage } from './scene.js';
import { sections } from './scenes.js';

const scenes: Record<string, Scene> = Object.assign({}, ...Object.values(sections));
const root = document.querySelector('tool-transcript')!;
const speed = byId<HTMLSelectElement>('speed');
const picker = byId<HTMLSelectElement>('scene');
let playback: Playback | undefined;

function showState(): void {
  byId('play').textContent = playback?.isPlaying ? 'Pause' : playback?.isOver ? 'Replay' : 'Play';
  byId<HTMLButtonElement>('step').disabled = Boolean(playback?.isOver);
  byId('position').textContent = playback?.isOver ? 'Finished' : `Event ${playback?.steps}`;
}

function showScenes(current: string): void {
  const groups = Object.entries(sections).map(([heading, list]) => [heading, Object.entries(list)] as const);
  render(
    groups.map(
      ([heading, list]) =>
        html`<h2>${heading}</h2>
          ${list.map(([id, { title }]) => html`<a href="#${id}" aria-current=${id === current ? 'true' : nothing}>${title}</a>`)}`,
    ),
    byId('scenes'),
  );
  render(
    groups.map(
      ([heading, list]) =>
        html`<optgroup label=${heading}>
          ${list.map(([id, { title }]) => html`<option value=${id}>${title}</option>`)}
        </optgroup>`,
    ),
    picker,
  );
  picker.value = current;
}

function start(): void {
  const id = Object.hasOwn(scenes, location.hash.slice(1)) ? location.hash.slice(1) : 'fix-cart';
  const stage: Stage = {
    root,
    transcript: new Transcript(),
    tell: (text) => (byId('about').textContent = text),
    decision: () => new Promise((done) => root.addEventListener('tb-decision', done, { once: true })),
  };
  // A scene may have changed these.
  if (playback) Object.assign(root, { fold: 'header', hide: '' });
  playback?.pause();
  showScenes(id);
  byId('title').textContent = scenes[id].title;
  stage.tell(scenes[id].about);
  root.querySelector('transcript-feed')!.transcript = stage.transcript;
  playback = new Playback(scenes[id], stage, showState);
  playback.speed = Number(speed.value);
  playback.play();
}

byId('play').addEventListener('click', () =>
  playback?.isOver ? start() : playback?.isPlaying ? playback.pause() : playback?.play(),
);
byId('step').addEventListener('click', () => {
  playback?.pause();
  void playback?.step();
});
byId('restart').addEventListener('click', start);
speed.addEventListener('change', () => playback && (playback.speed = Number(speed.value)));
picker.addEventListener('change', () => (location.hash = picker.value));
addEventListener('hashchange', start);
start();
