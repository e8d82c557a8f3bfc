import { registerToolRenderer, Transcript as Reexported } from 'tool-blocks';
import { toHTML } from 'tool-blocks/html';
import 'tool-blocks/tool-call';
import { Transcript } from 'tool-blocks/transcript';

const transcript: Reexported = new Transcript();
export const markup: string = toHTML(transcript);
export const status: string | undefined = transcript.calls.get('a')?.status;
export const unregister: () => void = registerToolRenderer({ match: (name) => name.startsWith('mcp__') });

const call = document.createElement('tool-call');
call.addEventListener('tb-toggle', (event) => event.open satisfies boolean);
// @ts-expect-error A name is text.
call.name = 1;
// @ts-expect-error Only the entries are public.
import('tool-blocks/dist/context/view.js');
