import { useChat } from '@ai-sdk/react';
import {
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
  type UIMessage,
} from 'ai';
import { useEffect, useRef, useState } from 'react';
import type { DecisionEvent } from 'tool-blocks';
import { Transcript } from 'tool-blocks/transcript';
import type { ChatApi, Page } from './api.js';
import { useResumedReply } from './use-resumed-reply.js';

const waitsForReader = (part: UIMessage['parts'][number]) =>
  isToolUIPart(part) &&
  (part.state === 'approval-requested' || (part.type === 'tool-chooseDelivery' && part.state === 'input-available'));

/** `useChat`, with a transcript that mirrors its messages. */
export function useShopChat(api: ChatApi, first: Page) {
  const [transcript] = useState(() => new Transcript());
  const chat = useChat({
    id: api.id,
    transport: api.transport,
    messages: first.messages,
    sendAutomaticallyWhen: (state) =>
      lastAssistantMessageIsCompleteWithApprovalResponses(state) || lastAssistantMessageIsCompleteWithToolCalls(state),
    // Messages do not say that a reply broke off. One that ended by itself may wait for the reader, and is left alone.
    onFinish({ messages, isAbort, isError }) {
      transcript.push(messages);
      if (isAbort || isError) transcript.stop();
    },
  });
  const { messages, setMessages, status } = chat;
  const isResuming = useResumedReply(api, first, setMessages);
  const hasCaughtUp = useRef(false);

  useEffect(() => {
    transcript.push(messages);
    if (isResuming || hasCaughtUp.current) return;
    hasCaughtUp.current = true;
    // The stored reply may have been stopped.
    if (!messages.at(-1)?.parts.some(waitsForReader)) transcript.stop();
  }, [transcript, messages, isResuming]);

  // Nor do they say that a request is under way. When it ends, the calls that wait for the reader are spared.
  const isBusy = isResuming || status === 'submitted' || status === 'streaming';
  useEffect(() => {
    if (!isBusy) return;
    transcript.startTurn();
    return () => transcript.stop({}, () => true);
  }, [transcript, isBusy]);

  const canLoadOlder = useRef(first.hasOlder);
  async function loadOlder() {
    if (!canLoadOlder.current) return;
    canLoadOlder.current = false;
    const older = await api.load(messages[0]?.id).catch(() => undefined);
    canLoadOlder.current = older?.hasOlder ?? true;
    if (older) setMessages((all) => [...older.messages, ...all]);
  }

  /** The answer is stored first. If that fails, the request opens again and says why. */
  function decide(event: DecisionEvent) {
    const id = transcript.calls.get(event.callId)?.approval?.requestId;
    if (id === undefined) return;
    const answer = { id, approved: event.decision !== 'deny', ...(event.reason ? { reason: event.reason } : {}) };
    event.waitUntil(api.answer(answer).then(() => chat.addToolApprovalResponse(answer)));
  }

  /** Closing the connection is not enough: the server takes that for a reload. */
  async function stop() {
    await Promise.allSettled([chat.stop(), api.stop()]);
  }

  return { ...chat, transcript, isBusy, loadOlder, decide, stop };
}
