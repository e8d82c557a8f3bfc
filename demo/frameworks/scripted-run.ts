import { language } from './words.js';

/** Stands in for an app's server. The recording at `url` is in English, so a Chinese reader gets its story written out. */
export async function fetchRun(url: string): Promise<Response> {
  if (!language.startsWith('zh')) return fetch(url);
  const { wholeTurnEvents } = await import('../player/whole-turn.js');
  return Response.json([...wholeTurnEvents()]);
}
