'use client';

import { useMemo, useSyncExternalStore } from 'react';
import type { Transcript } from '../transcript/transcript.js';

/** A new object after each change. What it holds is the transcript's own, and changes in place. */
export type TranscriptState = Pick<Transcript, 'items' | 'calls' | 'problems' | 'reading' | 'ended' | 'status'>;

interface Store {
  subscribe: (onChange: () => void) => () => void;
  getState: () => TranscriptState;
}

function storeOf(transcript: Transcript): Store {
  let state: TranscriptState | undefined;
  return {
    subscribe(onChange) {
      // Events may have arrived between the render and this effect.
      state = undefined;
      onChange();
      return transcript.subscribe(() => {
        state = undefined;
        onChange();
      });
    },
    getState() {
      const { items, calls, problems, reading, ended, status } = transcript;
      return (state ??= { items, calls, problems, reading, ended, status });
    },
  };
}

/** Renders the component again whenever the transcript changes. A feed needs no hook: it subscribes by itself. */
export function useTranscript(transcript: Transcript): TranscriptState {
  const { subscribe, getState } = useMemo(() => storeOf(transcript), [transcript]);
  return useSyncExternalStore(subscribe, getState, getState);
}
