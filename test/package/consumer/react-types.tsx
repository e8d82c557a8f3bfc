import { createRef } from 'react';
import { ToolCall, ToolResult, ToolTranscript, TranscriptFeed } from 'tool-blocks/react';
import { Transcript } from 'tool-blocks/transcript';

const ref = createRef<HTMLElementTagNameMap['tool-call']>();

export const right = (
  <ToolTranscript fold="line" onTbDecision={(event) => event.callId satisfies string}>
    <ToolCall ref={ref} callId="a" input={{ any: 'value' }} onTbToggle={(event) => event.open satisfies boolean} />
    <tool-call ref={ref} key="b" call-id="b" status="running" class="wide" />
    <tool-result for="b" error />
    <TranscriptFeed
      ref={createRef<HTMLElementTagNameMap['transcript-feed']>()}
      renderCall={(call) => <p>{call.status}</p>}
      renderData={undefined}
    />
  </ToolTranscript>
);

export const saved = <TranscriptFeed transcript={new Transcript().toJSON()} />;

export const wrong = [
  // @ts-expect-error No such level.
  <ToolTranscript fold="folded" />,
  // @ts-expect-error No such level.
  <tool-transcript fold="folded" />,
  // @ts-expect-error A flag is not text.
  <ToolResult error="yes" />,
  // @ts-expect-error That field is another event's.
  <ToolCall onTbToggle={(event) => event.fold} />,
  // @ts-expect-error A hook returns React's nodes.
  <TranscriptFeed renderCall={() => document.body} />,
  // @ts-expect-error No such attribute.
  <tool-call nmae="Bash" />,
];
