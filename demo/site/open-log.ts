import { Transcript } from 'tool-blocks';
import { byId } from './header.js';

const feed = document.querySelector('transcript-feed')!;
const sessions = byId<HTMLSelectElement>('sessions');
const progress = byId<HTMLProgressElement>('progress');
let logs: File[][] = [];
let reading = new AbortController();

const isAgentFile = ({ name }: File): boolean => name.startsWith('agent-');
const sessionOf = async (file: File) => /"sessionId":\s*"([^"]+)"/.exec(await file.slice(0, 500_000).text())?.[1];

/** Each log, newest first, followed by the subagent files of its session. */
async function groupBySession(files: File[]): Promise<File[][]> {
  const mains = files.filter((file) => !isAgentFile(file)).sort((a, b) => b.lastModified - a.lastModified);
  const agents = files.filter(isAgentFile);
  if (mains.length < 2) return [[...mains, ...agents]];
  const owners = new Map(await Promise.all(files.map(async (file) => [file, await sessionOf(file)] as const)));
  return mains.map((main) => [main, ...agents.filter((agent) => owners.get(agent) === owners.get(main))]);
}

async function show(files: File[]): Promise<void> {
  reading.abort();
  const { signal } = (reading = new AbortController());
  const transcript = (feed.transcript = new Transcript());
  byId('hint').hidden = true;
  feed.parentElement!.hidden = false;
  Object.assign(progress, { hidden: false, value: 0, max: files.reduce((sum, { size }) => sum + size, 1) });
  const counted = () =>
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        progress.value += chunk.length;
        stream.enqueue(chunk);
      },
    });
  let outcome = '';
  try {
    for (const file of files) await transcript.read(file.stream().pipeThrough(counted()), { signal });
  } catch (error) {
    if (signal.aborted) return;
    outcome = `Could not read all of it: ${(error as Error).message}`;
  }
  transcript.end();
  progress.hidden = true;
  byId('position').textContent =
    outcome ||
    `${transcript.calls.size.toLocaleString('en')} calls from ${files.length === 1 ? files[0].name : `${files.length} files`}`;
}

async function open(files: File[]): Promise<void> {
  // A project's folder also holds saved output, memory and the like.
  const likely = files.filter(({ name }) => /\.(jsonl|ndjson|sse)$/.test(name));
  if (files.length === 0) return;
  logs = await groupBySession(likely.length ? likely : files);
  sessions.replaceChildren(...logs.map(([main]) => new Option(main.name)));
  sessions.hidden = logs.length < 2;
  await show(logs[0]);
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

for (const input of [byId<HTMLInputElement>('files'), byId<HTMLInputElement>('folder')]) {
  input.addEventListener('change', () => void open([...(input.files ?? [])]));
}
sessions.addEventListener('change', () => void show(logs[sessions.selectedIndex]));
document.addEventListener('dragover', (event) => event.preventDefault());
document.addEventListener('drop', async (event) => {
  event.preventDefault();
  const dropped = [...(event.dataTransfer?.items ?? [])].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  await open((await Promise.all(dropped)).flat());
});
