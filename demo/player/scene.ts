import type { DecisionEvent, ToolTranscript, Transcript } from 'tool-blocks';
import type { Wording } from '../site/language.js';

export interface Stage {
  readonly transcript: Transcript;
  readonly root: ToolTranscript;
  /** The path of the recording that the reader picked, for a scene that has any. */
  readonly recording?: string;
  /** Replaces the line under the scene's title. */
  tell(...text: Wording): void;
  decision(): Promise<DecisionEvent>;
}

export interface Scene {
  readonly title: Wording;
  readonly about: Wording;
  /** The agents that act out this scene, each with its recording. */
  readonly recordings?: Readonly<Record<string, string>>;
  /** The reader answers its requests. In any other scene the answers are on record, and there are no buttons. */
  readonly asksReader?: boolean;
  /** Gives an event, or a list of them, for each step. An empty list is a pause. */
  play(stage: Stage): Iterable<unknown> | AsyncIterable<unknown>;
}
