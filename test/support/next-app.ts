import { execFile, spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { after } from 'node:test';
import { promisify } from 'node:util';
import { read } from '../../scripts/project.js';
import { asInstalled, emptyProject } from './installed-package.js';

const NEXT = 'next@15.5.31';
const CLI = 'node_modules/next/dist/bin/next';

const LAYOUT = `export const metadata = { title: 'Run', icons: 'data:,' };
export default function Layout({ children }) {
  return <html lang="en"><body>{children}</body></html>;
}`;

const COMPOSED = `import { ToolCall, ToolGroup, ToolResult, ToolTranscript, TranscriptMessage } from 'tool-blocks/react';
import 'tool-blocks/themes/static.css';

// The manual's page is written by the build, and this one for each request.
export const dynamic = 'force-dynamic';

export default function Page() {
  return (
    <ToolTranscript>
      <TranscriptMessage from="user">Fix the cart.</TranscriptMessage>
      <ToolGroup>
        <ToolCall callId="list" name="Bash" input={{ command: 'ls' }}><ToolResult>cart.js</ToolResult></ToolCall>
      </ToolGroup>
      <TranscriptMessage content={'## Fixed\\n\\nIt **adds up** now.'} />
    </ToolTranscript>
  );
}`;

/** An app with the manual's recipe as its first page. It lasts until the test file ends. */
export function nextApp() {
  const stopping = new AbortController();
  after(() => stopping.abort());
  const app = emptyProject();
  const options = { cwd: app.folder, env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' }, signal: stopping.signal };
  const run = (program, ...args) => promisify(execFile)(program, args, options);
  let built;

  return {
    /** Installs and builds in the background, beside the other tests. */
    startBuilding(tarball) {
      app.write('run.jsonl', read('demo/recordings/fix-cart.stream.jsonl'));
      app.write('app/layout.jsx', LAYOUT);
      app.write('app/page.jsx', /^\/\/ app\/page\.jsx\n(.*?)^```/ms.exec(read('docs/frameworks.md'))[1]);
      app.write('app/composed/page.jsx', COMPOSED);
      const packages = [tarball, NEXT, asInstalled('react'), asInstalled('react-dom')];
      built = run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages).then(() =>
        run(process.execPath, CLI, 'build'),
      );
      // `start` reports a failure.
      built.catch(() => undefined);
    },

    /** Gives the address of `next start`. */
    async start() {
      await built;
      const server = spawn(process.execPath, [CLI, 'start', '--hostname', '127.0.0.1', '--port', '0'], options);
      let output = '';
      return new Promise((resolve, reject) => {
        server.on('error', reject).on('exit', () => reject(new Error(`next start ended:\n${output}`)));
        for (const stream of [server.stdout, server.stderr])
          stream.on('data', (chunk) => {
            output += chunk;
            if (output.includes('Ready')) resolve(/http:\/\/127\.0\.0\.1:\d+/.exec(output)[0]);
          });
      });
    },

    /** The text of the built scripts: those of the `server`, or the `static` ones of the browser. */
    scriptsIn: (folder) =>
      readdirSync(app.path('.next', folder), { recursive: true })
        .filter((path) => path.endsWith('.js'))
        .map((path) => app.read(`.next/${folder}/${path}`))
        .join('\n'),
  };
}
