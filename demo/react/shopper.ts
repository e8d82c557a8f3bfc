import { createContext } from 'react';

/** Who is signed in. Components inside the feed read it as any other does. */
export const Shopper = createContext({ initials: '', town: '' });
