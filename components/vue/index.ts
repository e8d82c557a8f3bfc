export * from './elements.generated.js';
export { useTranscript } from './use-transcript.js';
