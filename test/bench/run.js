// npm run bench -- [ROUNDS] [WORKLOAD,...]
import { cpus } from 'node:os';
import { besidePeers } from './beside-peers.js';
import { manySessions } from './many-sessions.js';
import { startSession } from './session.js';
import { solo } from './solo.js';

const workloads = { ...besidePeers, ...solo, ...manySessions };
const rounds = Number(process.argv[2] ?? 3);
const chosen = process.argv[3]?.split(',') ?? Object.keys(workloads);
if (!(rounds >= 1) || !chosen.every((name) => Object.hasOwn(workloads, name))) {
  console.error(`Give a number of rounds, then any of ${Object.keys(workloads).join(',')}`);
  process.exit(2);
}

const needsBrowser = (name) => !Object.hasOwn(manySessions, name);
const session = chosen.some(needsBrowser) ? await startSession() : undefined;
const engine = session ? `Chromium ${session.version}` : `Node ${process.version}`;
console.log(`${engine} on ${cpus().length} × ${cpus()[0].model}; medians of ${rounds}; times in ms`);
const verdicts = [];
try {
  for (const name of chosen) {
    console.log(`\n${name}`);
    const found = needsBrowser(name) ? await workloads[name](session, rounds) : workloads[name](rounds);
    for (const verdict of found) verdicts.push({ name, ...verdict });
  }
} finally {
  await session?.close();
}

const misses = ({ value, most = Infinity }) => !(value <= most);
console.log();
for (const verdict of verdicts) {
  const { name, figure, value, most } = verdict;
  const target = most === undefined ? '' : `, at most ${most}`;
  console.log(`${misses(verdict) ? 'MISS' : 'ok  '} ${name}: ${figure} ${value.toFixed(2)}${target}`);
}
process.exitCode = verdicts.some(misses) ? 1 : 0;
