import { convertFileListToFileUIParts, generateId } from 'ai';
import { useState } from 'react';
import type { DecisionEvent, SendEvent, TurnActionEvent } from 'tool-blocks';
import { ToolTranscript, TranscriptComposer, TranscriptContext, TranscriptFeed } from 'tool-blocks/react';
import type { Call } from 'tool-blocks/transcript';
import { t } from '../frameworks/words.js';
import type { ChatApi } from './api.js';
import { DeliveryPicker, isDelivery } from './delivery-picker.js';
import { TurnHeader } from './turn-header.js';
import { useStoredChat } from './use-stored-chat.js';

export function Chat({ api }: { api: ChatApi }) {
  const { transcript, messages, error, setError, olderError, change, catchUp, loadOlder } = useStoredChat(api);
  const [upload, setUpload] = useState<AbortController>();

  async function send({ text, files }: SendEvent) {
    const stopping = new AbortController();
    const picked = new DataTransfer();
    for (const file of files) picked.items.add(file);
    setUpload(stopping);
    try {
      const prompt = { id: generateId(), text, files: await convertFileListToFileUIParts(picked.files) };
      await change('send', { prompt }, stopping.signal);
    } finally {
      setUpload(undefined);
    }
  }

  /** Closing the connection is not enough: the server takes that for a reload. */
  function stop() {
    upload?.abort(new Error(t('You stopped it.')));
    api.change('stop', {}).then(catchUp, setError);
  }

  async function act({ action, id, value }: TurnActionEvent) {
    const seen = messages.at(-1)?.id;
    if (action === 'edit') return change('edit', { id, text: value ?? '', seen });
    if (action !== 'retry') return;
    if (!error) return change('retry', { id, seen });
    // Often only the connection failed, and the reply went on. Ask for another only if the server's own failed.
    const page = await catchUp();
    if (page?.error) await change('retry', { id, seen: page.messages.at(-1)?.id });
  }

  function decide(event: DecisionEvent) {
    const callId = transcript.calls.get(event.callId)?.sourceId ?? event.callId;
    event.waitUntil(change('answer', { callId, approved: event.decision !== 'deny', reason: event.reason }));
  }

  function renderCall(call: Call) {
    const choose = (output: string) => change('choose', { callId: call.sourceId ?? call.id, output }).catch(setError);
    return isDelivery(call.name) && <DeliveryPicker call={call} onChoose={choose} />;
  }

  return (
    <div className="chat">
      {olderError && (
        <p role="alert">
          {t('Earlier messages could not be loaded.')} {olderError.message}
          <button onClick={loadOlder}>{t('Try again')}</button>
        </p>
      )}
      <ToolTranscript id="run" follow onTbDecision={decide} onTbReachStart={loadOlder}>
        <TranscriptFeed
          transcript={transcript}
          error={error}
          turnActions="copy retry edit"
          onTbTurnAction={(event) => event.waitUntil(act(event))}
          renderHeader={(item) => <TurnHeader item={item} />}
          renderCall={renderCall}
        />
      </ToolTranscript>
      <TranscriptComposer
        for="run"
        status={upload && 'working'}
        storageKey={`draft-${api.id}`}
        maxSize={5_000_000}
        placeholder={t('Price, order or delivery?')}
        onTbSend={(event) => event.waitUntil(send(event))}
        onTbStop={stop}
      >
        <TranscriptContext slot="controls" for="run" />
      </TranscriptComposer>
    </div>
  );
}
