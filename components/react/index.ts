// The modules say 'use client' themselves, because Next.js refuses an `export *` behind that directive.
export * from './elements.generated.js';
export { useTranscript, type TranscriptState } from './use-transcript.js';
export type { RenderProps } from './with-portals.js';
