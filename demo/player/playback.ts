import type { Scene, Stage } from './scene.js';

/** How long the reader gets to see each kind of event, in milliseconds. */
function pauseAfter(event: unknown): number {
  const { type } = (event ?? {}) as { type?: string };
  if (type === 'control_request') return 1500;
  return type === 'stream_event' ? 25 : type === 'system' ? 0 : 300;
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
    if (this.#isStepping || this.isOver) return;
    this.#isStepping = true;
    const { done, value } = await this.#events.next().catch((error: Error) => {
      this.#stage.tell(`The scene could not go on: ${error.message}`);
      return { done: true, value: undefined };
    });
    this.#isStepping = false;
    if (done) {
      this.isOver = true;
      this.#stage.transcript.end();
      return this.pause();
    }
    this.steps++;
    this.#stage.transcript.push(value);
    this.#onChange();
    if (!this.isPlaying) return;
    if (this.speed === Infinity) void this.step();
    else this.#timer = setTimeout(() => void this.step(), pauseAfter(value) / this.speed);
  }
}
