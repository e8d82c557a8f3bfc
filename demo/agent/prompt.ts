/** A message and its files as ACP's content blocks. `support` is the agent's `promptCapabilities`. */
import type { ContentBlock } from '@agentclientprotocol/sdk';
import { isUtf8 } from 'node:buffer';
import { Refusal } from '../../components/cli/loopback.js';
import type { Fields } from '../../components/text/narrow.js';

const mediaKinds = (support: Fields): ('image' | 'audio')[] =>
  (['image', 'audio'] as const).filter((kind) => support[kind] === true);

/** As an `accept` attribute, in which the empty text stands for any file. */
export function acceptedTypes(support: Fields): string | undefined {
  if (support.embeddedContext === true) return '';
  return (
    mediaKinds(support)
      .map((kind) => `${kind}/*`)
      .join() || undefined
  );
}

async function toBlock(file: File, support: Fields): Promise<ContentBlock> {
  const bytes = Buffer.from(await file.arrayBuffer());
  const mimeType = file.type;
  // A browser does not tell a file's path, and an agent would look for a `file:` address on the disk.
  const uri = `attachment:///${encodeURIComponent(file.name)}`;
  const type = mediaKinds(support).find((kind) => mimeType.startsWith(`${kind}/`));
  if (type) return { type, mimeType, data: bytes.toString('base64'), ...(type === 'image' && { uri }) };
  if (support.embeddedContext !== true) throw new Refusal(415, `This agent does not take files such as ${file.name}.`);
  // A browser's type for source code is a guess: it calls a .ts file a video.
  const isText = isUtf8(bytes) && !bytes.includes(0);
  const content = isText
    ? { mimeType: 'text/plain', text: bytes.toString() }
    : { mimeType, blob: bytes.toString('base64') };
  return { type: 'resource', resource: { uri, ...content } };
}

export async function toBlocks(text: string, files: readonly File[], support: Fields): Promise<ContentBlock[]> {
  const blocks = await Promise.all(files.map((file) => toBlock(file, support)));
  if (text.trim()) blocks.unshift({ type: 'text', text });
  if (blocks.length === 0) throw new Refusal(400, 'The message is empty.');
  return blocks;
}
