import { generateId } from 'ai';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { registerToolRenderer } from 'tool-blocks';
import { language, t } from '../frameworks/words.js';
import { chatApi } from './api.js';
import { Chat } from './chat.js';
import { Shopper } from './shopper.js';

for (const tool of ['quote', 'order']) registerToolRenderer({ match: (name) => name === tool, label: t(tool) });

// The address names the chat, so a reload finds it even where storage is blocked.
if (!location.hash) history.replaceState(null, '', `#${generateId()}`);
addEventListener('hashchange', () => location.reload());

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <Shopper.Provider value={{ initials: 'AL', town: 'Bergen' }}>
      <Chat api={chatApi(`${language}-${location.hash.slice(1)}`, language)} />
    </Shopper.Provider>
  </StrictMode>,
);
