import { createSSRApp } from 'vue';
import { renderToString } from 'vue/server-renderer';
import RunInspector from './RunInspector.vue';

/** The markup that main.ts hydrates, when a server puts it in the page. */
export const render = (): Promise<string> => renderToString(createSSRApp(RunInspector));
