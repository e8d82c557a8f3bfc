import { renderToString } from 'react-dom/server';
import { App } from './app.js';

/** The markup that main.tsx hydrates, when a server puts it in the page. */
export const render = (): string => renderToString(<App />);
