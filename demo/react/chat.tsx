import { isFileUIPart } from 'ai';
import { useRef, useState } from 'react';
import { ToolTranscript, TranscriptFeed, useTranscript } from 'tool-blocks/react';
import type { Call, Message } from 'tool-blocks/transcript';
import { t } from '../frameworks/words.js';
import type { ChatApi, Page } from './api.js';
import { Composer, EMPTY, type Draft } from './composer.js';
import { DeliveryPicker, isDelivery } from './delivery-picker.js';
import { Icon } from './icon.js';
import { TurnHeader } from './turn-header.js';
import { useShopChat } from './use-shop-chat.js';

const SUGGESTIONS = ['What do three mugs and a teapot cost?', 'Order mugs and spoons', 'How do you deliver?'];

export function Chat({ api, first }: { api: ChatApi; first: Page }) {
  const chat = useShopChat(api, first);
  const { items, status } = useTranscript(chat.transcript);
  const [draft, setDraft] = useState(EMPTY);
  const root = useRef<HTMLElementTagNameMap['tool-transcript']>(null);

  function send({ text, ...rest }: Draft) {
    void chat.sendMessage({ ...rest, ...(text.trim() && { text }), metadata: { createdAt: Date.now() } });
    root.current?.scrollToEnd();
  }

  /** A prompt's item has the id of its message. */
  function edit({ id, text }: Message) {
    const files = chat.messages.find((message) => message.id === id)?.parts.filter(isFileUIPart) ?? [];
    setDraft({ text, files, messageId: id });
  }

  function renderActions(item: Message | Call) {
    const isPrompt = item.kind === 'message' && item.from === 'user';
    // A reply that was stopped may end in a call or a thought, or not have begun.
    const last = items.findLast(({ kind }) => kind === 'message' || kind === 'call');
    const canRetry = item.id === last?.id && status === 'idle' && !chat.isBusy && !chat.error;
    if (!isPrompt && !canRetry) return undefined;
    return (
      <>
        {isPrompt && (
          <button className="action" disabled={chat.isBusy} onClick={() => edit(item)}>
            <Icon name="edit" />
            {t('Edit')}
          </button>
        )}
        {canRetry && (
          <button className="action" onClick={() => void chat.regenerate()}>
            <Icon name="retry" />
            {t('Retry')}
          </button>
        )}
      </>
    );
  }

  function renderCall(call: Call) {
    const choose = (output: string) =>
      void chat.addToolOutput({ tool: call.name, toolCallId: call.sourceId ?? call.id, output });
    return isDelivery(call.name) && <DeliveryPicker call={call} onChoose={choose} />;
  }

  return (
    <div className="chat">
      <ToolTranscript ref={root} follow onTbDecision={chat.decide} onTbReachStart={() => void chat.loadOlder()}>
        <TranscriptFeed
          transcript={chat.transcript}
          renderHeader={(item) => <TurnHeader item={item} />}
          renderActions={renderActions}
          renderCall={renderCall}
        />
      </ToolTranscript>
      <footer>
        {chat.error && (
          <p role="alert">
            {t('The answer failed.')} {chat.error.message}
            <button onClick={() => void chat.sendMessage()}>{t('Try again')}</button>
          </p>
        )}
        <div className="suggestions">
          {SUGGESTIONS.map(t).map((text) => (
            <button key={text} disabled={chat.isBusy} onClick={() => send({ ...EMPTY, text })}>
              {text}
            </button>
          ))}
        </div>
        <Composer
          draft={draft}
          placeholder={t(status === 'waiting' ? 'Answer above, or write' : 'Write a message')}
          isBusy={chat.isBusy}
          onChange={setDraft}
          onSend={send}
          onStop={() => void chat.stop()}
        />
      </footer>
    </div>
  );
}
