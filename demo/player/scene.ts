import type { DecisionEvent, ToolTranscript, Transcript } from 'tool-blocks';

export interface Stage {
  readonly transcript: Transcript;
  readonly root: ToolTranscript;
  /** Replaces the line under the scene's title. */
  tell(text: string): void;
  decision(): Promise<DecisionEvent>;
}

export interface Scene {
  readonly title: string;
  readonly about: string;
  /** Gives an event, or a list of them, for each step. */
  play(stage: Stage): Iterable<unknown> | AsyncIterable<unknown>;
}
