// assistant-ui with its messages virtualised, without smoothing or highlighting.
import './base.css';
import {
  AssistantRuntimeProvider,
  MessagePrimitive,
  ThreadPrimitive,
  unstable_useThreadMessageIds,
  useExternalStoreRuntime,
} from '@assistant-ui/react';
import { MarkdownTextPrimitive } from '@assistant-ui/react-markdown';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useCallback, useContext, useLayoutEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import gfm from 'remark-gfm';
import { Unfolded, usePeer } from './react-state.js';

const remarkPlugins = [gfm];
const Text = memo(() => <MarkdownTextPrimitive remarkPlugins={remarkPlugins} smooth={false} />);

const Fallback = memo(({ toolCallId, toolName, args, result }) => {
  const [chosen, choose] = useState(null);
  const unfolded = useContext(Unfolded),
    open = chosen ?? unfolded;
  return (
    <div className="tool" call-id={toolCallId}>
      <button aria-expanded={open} onClick={() => choose(!open)}>{`${toolName} ${Object.values(args)[0]}`}</button>
      {open && <pre className="output">{result}</pre>}
    </div>
  );
});

const parts = { Text, tools: { Fallback } };
const components = {
  Message: () => (
    <MessagePrimitive.Root className="message">
      <MessagePrimitive.Parts components={parts} />
    </MessagePrimitive.Root>
  ),
};

function Thread() {
  const ids = unstable_useThreadMessageIds(),
    scroller = useRef(),
    content = useRef();
  const list = useVirtualizer({
    count: ids.length,
    overscan: 4,
    estimateSize: () => 330,
    getItemKey: useCallback((index) => ids[index], [ids]),
    getScrollElement: () => scroller.current,
  });
  useLayoutEffect(() => {
    const follow = new ResizeObserver(() => {
      scroller.current.scrollTop = scroller.current.scrollHeight;
    });
    follow.observe(content.current);
    return () => follow.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (ids.length) list.scrollToIndex(ids.length - 1, { align: 'end' });
  }, [ids.length]);
  const rows = list.getVirtualItems();
  const padding = {
    paddingTop: rows[0]?.start ?? 0,
    paddingBottom: Math.max(0, list.getTotalSize() - (rows.at(-1)?.end ?? 0)),
  };
  return (
    <div ref={scroller} className="scroll">
      <div ref={content} className="content">
        <div style={padding}>
          {rows.map(({ key, index }) => (
            <div key={key} data-index={index} ref={list.measureElement}>
              <ThreadPrimitive.Unstable_MessageById messageId={ids[index]} components={components} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

const toPart = (part) =>
  part.type === 'text'
    ? part
    : { type: 'tool-call', toolCallId: part.id, toolName: part.name, args: part.args, result: part.result };
const convert = (messages) => messages.map(({ id, parts }) => ({ id, parts: parts.map(toPart) }));
const convertMessage = ({ id, parts }) => ({ id, role: 'assistant', content: parts });
const onNew = async () => {};

function App() {
  const { messages, running, unfolded } = usePeer(convert);
  const runtime = useExternalStoreRuntime({ messages, isRunning: running, convertMessage, onNew });
  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <Unfolded value={unfolded}>
        <ThreadPrimitive.Root>
          <Thread />
        </ThreadPrimitive.Root>
      </Unfolded>
    </AssistantRuntimeProvider>
  );
}

createRoot(document.getElementById('app')).render(<App />);
