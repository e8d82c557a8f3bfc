import type { Transcript } from 'tool-blocks';
import type { Scene, Stage } from './scene.js';

/** Pushes an event, and says for how many milliseconds the reader gets to see what it did. */
function show(event: unknown, transcript: Transcript): number {
  const wasWaiting = transcript.status === 'waiting';
  let pause = Array.isArray(event) ? 300 : 0;
  const stop = transcript.subscribe(({ type }) => {
    if (type !== 'state') pause = Math.max(pause, type === 'delta' ? 25 : 200);
  });
  transcript.push(event);
  stop();
  return transcript.status === 'waiting' && !wasWaiting ? 1500 : pause;
}

/** One playing of one scene. */
export class Playback {
  speed = 1;
  steps = 0;
  isPlaying = false;
  isOver = false;
  readonly #stage: Stage;
  readonly #events: AsyncGenerator<unknown>;
  readonly #onChange: () => void;
  #timer?: ReturnType<typeof setTimeout>;
  #isStepping = false;

  constructor(scene: Scene, stage: Stage, onChange: () => void) {
    this.#stage = stage;
    this.#onChange = onChange;
    this.#events = (async function* () {
      yield* scene.play(stage);
    })();
  }

  play(): void {
    this.isPlaying = true;
    void this.step();
  }

  pause(): void {
    this.isPlaying = false;
    clearTimeout(this.#timer);
    this.#onChange();
  }

  async step(): Promise<void> {
    this.#onChange();
    clearTimeout(this.#timer);
    if (this.#isStepping || this.isOver) return;
    this.#isStepping = true;
    const { done, value } = await this.#events.next().catch((error: Error) => {
      this.#stage.tell(`The scene could not go on: ${error.message}`, `场景无法继续：${error.message}`);
      return { done: true, value: undefined };
    });
    this.#isStepping = false;
    if (done) {
      this.isOver = true;
      this.#stage.transcript.end();
      return this.pause();
    }
    this.steps++;
    const pause = show(value, this.#stage.transcript);
    this.#onChange();
    if (!this.isPlaying) return;
    if (this.speed === Infinity) void this.step();
    else this.#timer = setTimeout(() => void this.step(), pause / this.speed);
  }
}
