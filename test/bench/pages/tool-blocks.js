// The project, fed wire events.
import { grown, opening, said, streamed, toEvents } from './events.js';
import { mountFeed } from './mount.js';

let transcript;

window.peer = {
  prose: 'transcript-message',
  convert: (messages) => messages.flatMap(toEvents),
  /** The feed is mounted here, so that its warming up is measured too. */
  open: (events) =>
    (transcript = mountFeed()).read(
      (async function* () {
        yield* events;
      })(),
    ),
  unfold: () => document.querySelector('tool-transcript').setAttribute('fold', 'full'),
  start() {
    for (const event of opening({ type: 'text', text: '' })) transcript.push(event);
  },
  delta: (text) => transcript.push(grown({ type: 'text_delta', text })),
  end(text) {
    transcript.push(said('live', 0, { type: 'text', text }));
    transcript.push(streamed({ type: 'content_block_stop', index: 0 }));
    transcript.push(streamed({ type: 'message_stop' }));
  },
};
