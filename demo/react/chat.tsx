import { useChat } from '@ai-sdk/react';
import { lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai';
import { useEffect, useState } from 'react';
import { ToolTranscript, TranscriptFeed } from 'tool-blocks/react';
import { Transcript } from 'tool-blocks/transcript';

export function Chat() {
  const { messages, sendMessage, stop, status, error, addToolApprovalResponse } = useChat({
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const [transcript] = useState(() => new Transcript());
  const [draft, setDraft] = useState('What do three mugs and a teapot cost?');
  const busy = status === 'submitted' || status === 'streaming';

  useEffect(() => transcript.push(messages), [transcript, messages]);
  useEffect(() => {
    // Messages do not say that a run was stopped or broke off. A call that awaits approval goes on waiting.
    if (!busy) transcript.stop({}, (call) => call.status === 'awaiting');
  }, [transcript, messages.length, busy]);

  return (
    <>
      <ToolTranscript
        onTbDecision={({ callId, decision, reason }) => {
          const id = transcript.calls.get(callId)?.approval?.requestId;
          if (id) void addToolApprovalResponse({ id, approved: decision !== 'deny', reason });
        }}
      >
        <TranscriptFeed transcript={transcript} />
      </ToolTranscript>
      <form
        className="controls"
        onSubmit={(event) => {
          event.preventDefault();
          void sendMessage({ text: draft });
        }}
      >
        <input aria-label="Message" required value={draft} onChange={(event) => setDraft(event.target.value)} />
        <button disabled={busy}>Send</button>
        <button type="button" disabled={!busy} onClick={() => void stop()}>
          Stop
        </button>
      </form>
      {error && <p role="alert">The chat's server, which `npm start` runs, gave no answer.</p>}
    </>
  );
}
