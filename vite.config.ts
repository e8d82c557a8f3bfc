import { svelte } from '@sveltejs/vite-plugin-svelte';
import vue from '@vitejs/plugin-vue';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { entries, filesIn, publicTags, read, root } from './scripts/project.js';
import { chatRoute } from './demo/react/server/chat-route.js';

const SCRIPT = 'dist/tool-blocks.js';

/** Serves and builds the files that pages load by URL, which Vite cannot see. */
const plainFiles: Plugin = {
  name: 'plain-files',
  configureServer({ middlewares }) {
    middlewares.use(`/${SCRIPT}`, (_, response) =>
      response.setHeader('content-type', 'text/javascript').end(read(SCRIPT)),
    );
  },
  transformIndexHtml: {
    order: 'pre',
    handler: (html, { server }) =>
      server ? html : html.replace(`<script src="../${SCRIPT}"`, `<script vite-ignore src="${SCRIPT}"`),
  },
  generateBundle() {
    for (const path of [SCRIPT, ...filesIn('demo/recordings', /\.\w*json\w*$/)]) {
      this.emitFile({ type: 'asset', fileName: path.replace(/^demo\//, ''), source: readFileSync(join(root, path)) });
    }
  },
};

/** The server half of the React example's chat. */
const chatServer: Plugin = {
  name: 'chat-server',
  configureServer: ({ middlewares }) => void middlewares.use('/api/chat', chatRoute()),
  configurePreviewServer: ({ middlewares }) => void middlewares.use('/api/chat', chatRoute()),
};

export default defineConfig({
  root: join(root, 'demo'),
  base: './',
  appType: 'mpa',
  plugins: [
    vue({ template: { compilerOptions: { isCustomElement: (tag) => publicTags.includes(tag) } } }),
    svelte({ configFile: false }),
    plainFiles,
    chatServer,
  ],
  resolve: {
    // The demo imports the package by name, and gets its source.
    alias: [
      ...[...entries].map(([name, source]) => ({ find: new RegExp(`^${name}$`), replacement: join(root, source) })),
      { find: /\/server-writer\.js$/, replacement: '/server-writer.browser.js' },
      { find: /^(tool-blocks)?\/themes\//, replacement: join(root, 'themes/') },
    ],
  },
  build: {
    // For older targets light-dark() is rewritten, and then no longer follows a theme's colour scheme.
    cssTarget: ['chrome125', 'firefox140', 'safari17.5'],
    // The agent's page works only with its own server.
    rolldownOptions: { input: filesIn('demo', /^demo\/(?!dist\/|agent\/).*\.html$/).map((path) => join(root, path)) },
  },
});
