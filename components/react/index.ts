'use client';

export * from './elements.generated.js';
export { useTranscript, type TranscriptState } from './use-transcript.js';
export type { RenderProps } from './with-portals.js';
