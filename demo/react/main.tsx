import { generateId } from 'ai';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { registerToolRenderer } from 'tool-blocks';
import { language, t } from '../frameworks/words.js';
import { chatApi } from './api.js';
import { Chat } from './chat.js';
import { Shopper } from './shopper.js';

for (const tool of ['quote', 'order']) registerToolRenderer({ match: (name) => name === tool, label: t(tool) });

const root = createRoot(document.getElementById('app')!);
// One chat for each tab and language, which a reload keeps.
const api = chatApi(`${language}-${(sessionStorage.chatId ??= generateId())}`, language);

api.load().then(
  (first) =>
    root.render(
      <StrictMode>
        <Shopper.Provider value={{ initials: 'AL', town: 'Bergen' }}>
          <Chat api={api} first={first} />
        </Shopper.Provider>
      </StrictMode>,
    ),
  () => root.render(<p role="alert">{t('The chat needs its server, which `npm start` runs.')}</p>),
);
