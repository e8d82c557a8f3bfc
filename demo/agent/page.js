const { Transcript, toAcpReply } = window.ToolBlocks;
const feed = document.querySelector('transcript-feed');
const composer = document.querySelector('transcript-composer');
const status = document.querySelector('[role=status]');
const transcript = (feed.transcript = new Transcript({ format: 'acp' }));
composer.focus();

// The server sends the messages of both directions. After a cut, the browser asks for those that it missed.
const events = new EventSource('events');
events.onmessage = ({ data }) => transcript.push(data);
events.onerror = () => (status.textContent = 'The server cannot be reached. Trying again…');
events.addEventListener('state', ({ data }) => {
  const { isStarting, error, accept } = JSON.parse(data);
  status.textContent = isStarting ? 'Starting the agent…' : '';
  feed.error = error;
  Object.assign(composer, { accept: accept ?? '', noFiles: accept === undefined });
});

async function post(path, body) {
  const response = await fetch(path, { method: 'POST', body }).catch(() => undefined);
  if (!response?.ok) throw new Error((await response?.text()) ?? 'The server cannot be reached.');
}

addEventListener('tb-send', (event) => {
  const form = new FormData();
  form.append('text', event.text);
  for (const file of event.files) form.append('file', file);
  event.waitUntil(post('prompt', form));
});
addEventListener('tb-decision', (event) => {
  const reply = toAcpReply(event.detail, transcript.calls.get(event.callId));
  event.waitUntil(post('reply', JSON.stringify(reply)));
});
addEventListener('tb-stop', () => post('stop').catch(({ message }) => (status.textContent = message)));
// The only Retry here is that of the feed's error, when no agent is running.
addEventListener('tb-turn-action', (event) => event.waitUntil(post('start')));
