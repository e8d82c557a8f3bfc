/**
 * Runs an export in a process of its own. When Node runs out of memory it aborts with a native stack trace, which
 * nothing inside that process can catch, not even around a worker thread.
 */
import { spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const OUT_OF_MEMORY =
  'tool-blocks: The run is too large for the memory that Node has. Cut the log between lines, as `split -C 100m` does, and export each part. Or give Node more, with NODE_OPTIONS=--max-old-space-size=8192.';
const ENGINE_GAVE_UP = /^(?:FATAL ERROR: .*memory|# Fatal (?:JavaScript|process) (?:invalid size|out of memory|OOM))/m;
const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const args = process.argv.slice(2);

/** A shell names the pipe of `<(…)` as `/dev/fd/63`, which the child must have under the same number. */
function descriptors(): StdioOptions {
  const stdio: StdioOptions = ['inherit', 'inherit', 'pipe'];
  for (const arg of args) {
    const descriptor = Number(/\/(?:dev|proc\/self)\/fd\/(\d{1,4})$/.exec(arg)?.[1] ?? 0);
    try {
      if (descriptor > 2 && fstatSync(descriptor)) stdio[descriptor] = descriptor;
    } catch {
      // It is not open, and the command says so.
    }
  }
  return Array.from(stdio, (each) => each ?? 'ignore');
}

const command = fileURLToPath(new URL('./command.js', import.meta.url));
const child = spawn(process.execPath, [...process.execArgv, command, ...args], { stdio: descriptors() });
for (const signal of PASSED_ON) process.on(signal, () => child.kill(signal));
const [said] = await Promise.all([child.stderr ? buffer(child.stderr) : Buffer.of(), once(child, 'close')]);

// The system, too, ends a process that takes all the memory.
if (child.exitCode !== 0 && (child.signalCode === 'SIGKILL' || ENGINE_GAVE_UP.test(said.toString()))) {
  console.error(OUT_OF_MEMORY);
  process.exitCode = 1;
} else {
  process.stderr.write(said);
  process.exitCode = child.exitCode ?? 1;
  if (child.signalCode) process.removeAllListeners(child.signalCode).kill(process.pid, child.signalCode);
}
