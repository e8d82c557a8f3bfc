// The parts that Vercel AI Elements is made of, with memoised messages.
import './streamdown.css';
import './base.css';
import * as Collapsible from '@radix-ui/react-collapsible';
import { code } from '@streamdown/code';
import { memo, useContext, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';
import { StickToBottom } from 'use-stick-to-bottom';
import { Unfolded, usePeer } from './react-state.js';

const plugins = { code };

const Tool = memo(({ part }) => {
  const [open, setOpen] = useState(null);
  const unfolded = useContext(Unfolded);
  return (
    <Collapsible.Root className="tool" call-id={part.id} open={open ?? unfolded} onOpenChange={setOpen}>
      <Collapsible.Trigger>{`${part.name} ${part.path}`}</Collapsible.Trigger>
      <Collapsible.Content>
        <pre className="output">{part.result}</pre>
      </Collapsible.Content>
    </Collapsible.Root>
  );
});

const Message = memo(({ message, live }) => (
  <div className="message">
    {message.parts.map((part, index) =>
      part.type === 'text' ? (
        <Streamdown key={index} plugins={plugins} isAnimating={live}>
          {part.text}
        </Streamdown>
      ) : (
        <Tool key={index} part={part} />
      ),
    )}
  </div>
));

function App() {
  const { messages, running, unfolded } = usePeer((messages) => messages);
  return (
    <Unfolded value={unfolded}>
      <StickToBottom style={{ height: '100vh', overflowY: 'hidden' }} initial="instant" resize="instant">
        <StickToBottom.Content scrollClassName="scroll" className="content">
          {messages.map((message) => (
            <Message key={message.id} message={message} live={running && message.id === 'live'} />
          ))}
        </StickToBottom.Content>
      </StickToBottom>
    </Unfolded>
  );
}

createRoot(document.getElementById('app')).render(<App />);
