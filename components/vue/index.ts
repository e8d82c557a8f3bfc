export * from './elements.generated.js';
export { useTranscript } from './use-transcript.js';
export type { FeedSlots } from './with-portals.js';
