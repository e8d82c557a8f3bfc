// npm run sizes: prints the sizes that docs/frameworks.md states, in its order.
import { gzipSync } from 'node:zlib';
import { firstLoad } from './first-load.js';
import { entries, publicTags, read } from './project.js';

const SCRIPT = 'dist/tool-blocks.js';
const TRANSCRIPT = "import { Transcript } from 'tool-blocks/transcript'; globalThis.Transcript = Transcript;";
const FEED = `${TRANSCRIPT} import 'tool-blocks/transcript-feed';`;

const kB = (bytes: number): number => Math.round(bytes / 1000);

async function bytesOf(script: string): Promise<number> {
  const { files } = await firstLoad(script);
  return files.reduce((sum, code) => sum + gzipSync(code).length, 0);
}

/** All that an entry exports, on top of what the page has already. */
async function sizeOf(entry: string, page = ''): Promise<number> {
  const bytes = await bytesOf(`${page} import * as entry from '${entry}'; globalThis.entry = entry;`);
  return kB(bytes - (page ? await bytesOf(page) : 0));
}

async function printList(title: string, folder: string, names: readonly string[], page?: string): Promise<void> {
  const sizes: string[] = [];
  for (const name of names.toSorted()) sizes.push(`\`${name}\` ${await sizeOf(folder + name, page)}`);
  console.log(`\n${title}: ${sizes.join(', ')}.`);
}

const FORMATS = 'tool-blocks/formats/';
const formats = [...entries.keys()]
  .filter((name) => name.startsWith(FORMATS))
  .map((name) => name.slice(FORMATS.length));

console.log(`Transcript alone: ${kB(await bytesOf(TRANSCRIPT))} kB`);
for (const entry of entries.keys()) {
  if (entry.startsWith(FORMATS) || publicTags.some((tag) => entry === `tool-blocks/${tag}`)) continue;
  const isAddition = /\/(math|mcp-apps)$/.test(entry);
  console.log(`${entry}: ${isAddition ? `+${await sizeOf(entry, FEED)}` : await sizeOf(entry)} kB`);
}
console.log(`${SCRIPT}: ${kB(gzipSync(read(SCRIPT)).length)} kB`);
await printList('Tags', 'tool-blocks/', publicTags);
await printList('Formats', FORMATS, formats, TRANSCRIPT);
