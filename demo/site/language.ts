import { chosen } from './address.js';

/** The site's texts stand in pairs, so that none can lack its translation. */
export type Wording = readonly [english: string, chinese: string];

export const language = (): 'en' | 'zh-CN' => (/^zh\b/i.test(chosen('lang')) ? 'zh-CN' : 'en');

export const t = (...[english, chinese]: Wording): string => (language() === 'en' ? english : chinese);

/** "1 call", "2 calls". The Chinese noun comes with its measure word. */
export const counted = (count: number, ...[english, chinese]: Wording): string =>
  `${count.toLocaleString(language())} ${t(count === 1 ? english : `${english}s`, chinese)}`;
