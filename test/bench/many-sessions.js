// Listing, searching and watching a generated home. These need no browser.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { RARE_COUNT, RARE_WORD, writeHome } from './home.js';

const dist = (path) => new URL(`../../dist/cli/${path}`, import.meta.url);
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

const PEAK_MEMORY = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS / 1024))`;

const FIRST_SCREEN = `
  const start = performance.now();
  let count = 0;
  for await (const session of new Catalogue().list()) if (++count === 30) break;
  console.log(performance.now() - start);`;

const IDLE = `
  const stop = new Catalogue().watch(() => {});
  await new Promise((resume) => setTimeout(resume, 1000));
  const start = process.cpuUsage();
  await new Promise((resume) => setTimeout(resume, 3000));
  const { user, system } = process.cpuUsage(start);
  console.log((user + system) / 30_000);
  stop();`;

function timed(home, program, ...args) {
  const start = performance.now();
  const options = { env: { PATH: process.env.PATH, HOME: home }, encoding: 'utf8', maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(program, args, options);
  assert.equal(status, 0, stderr);
  return { time: performance.now() - start, stdout, stderr };
}

function measure(home, script) {
  const code = `import { Catalogue } from '${dist('catalogue.js')}';${script}`;
  return Number(timed(home, process.execPath, '--input-type=module', '--eval', code).stdout);
}

function withHome(sessions, bytes, use) {
  const home = mkdtempSync(join(tmpdir(), 'tool-blocks-bench-'));
  try {
    writeHome(home, sessions, bytes);
    return use(home);
  } finally {
    rmSync(home, { recursive: true });
  }
}

function round(home, sessions) {
  const command = (...args) =>
    timed(home, process.execPath, '--import', PEAK_MEMORY, fileURLToPath(dist('main.js')), ...args, '--json');
  const grep = timed(home, 'grep', '-rlF', RARE_WORD, home);
  const search = command('search', RARE_WORD);
  const list = command('list');
  assert.equal(JSON.parse(search.stdout).length, RARE_COUNT);
  assert.equal(JSON.parse(list.stdout).length, sessions);
  const firstScreen = measure(home, FIRST_SCREEN);
  return { firstScreen, list: list.time, grep: grep.time, search: search.time, memory: Number(search.stderr) };
}

/** In a small home, starting Node takes longer than grep does, so only the large one has a target for their ratio. */
const workload = (sessions, bytes, mostOverGrep) => (rounds) => {
  const times = (each) => Array.from({ length: rounds }, each);
  const { all, idle } = withHome(sessions, bytes, (home) => ({
    all: times(() => round(home, sessions)),
    idle: measure(home, IDLE),
  }));
  const figures = Object.fromEntries(Object.keys(all[0]).map((key) => [key, median(all.map((each) => each[key]))]));
  const withSmallFiles = withHome(sessions, bytes / 10, (home) => median(times(() => measure(home, FIRST_SCREEN))));
  for (const [name, value] of Object.entries({ ...figures, withSmallFiles })) console.log(name, Math.round(value));
  return [
    {
      figure: 'first screen, over that with files a tenth the size',
      value: figures.firstScreen / withSmallFiles,
      most: 2,
    },
    { figure: 'search, over grep -rlF', value: figures.search / figures.grep, most: mostOverGrep },
    { figure: 'search, peak MB', value: figures.memory, most: 300 },
    { figure: 'watching, % of a core', value: idle, most: 1 },
  ];
};

export const manySessions = {
  'sessions-500': workload(500, 2e8),
  'sessions-5k': workload(5000, 2e9, 5),
};
