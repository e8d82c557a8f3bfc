// npm run agent -- [COMMAND [ARGUMENT]...]
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { listenOnLoopback } from '../../components/cli/loopback.js';
import type { AgentCommand } from './agent-process.js';
import { Bridge } from './bridge.js';
import { routesOf } from './routes.js';

const USAGE = `Usage: npm run agent -- [COMMAND [ARGUMENT]...]
Runs an agent that speaks ACP in this folder, and prints the address of its page. The default is a scripted agent.`;

// npm runs a script in the package's folder, and this is the one that the user was in.
const cwd = process.env.INIT_CWD ?? process.cwd();
const [program, ...args] = process.argv.slice(2);
if (program?.startsWith('-')) {
  console.error(USAGE);
  process.exit(program === '--help' || program === '-h' ? 0 : 2);
}

const scripted = ['--import', import.meta.resolve('tsx'), fileURLToPath(new URL('scripted-agent.ts', import.meta.url))];
const command: AgentCommand = program
  ? { name: basename(program), program, args, cwd }
  : { name: 'The scripted agent', program: process.execPath, args: scripted, cwd };

const bridge = new Bridge(command);
const server = await listenOnLoopback(routesOf(bridge));
console.log(server.url);
console.error(`Open that address to use the agent in ${cwd}. Whoever has it can do so too. Ctrl+C ends both.`);
bridge.start();

let isEnding = false;
async function shutDown(): Promise<void> {
  // Ctrl+C arrives twice: from the terminal, and again from npm.
  if (isEnding) return;
  isEnding = true;
  await bridge.close();
  // The pages are sent the last state before their connections close.
  setImmediate(() => process.exit());
}
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, shutDown);
// Once the terminal has gone, a failed write must not end the server before it has ended the agent.
process.stderr.on('error', () => {});
