import type { ToolTranscript } from 'tool-blocks';
import { recall, remember } from '../site/storage.js';

const KEY = 'tool-blocks-demo';

const kindsIn = (list: string): string[] => list.split(' ').filter(Boolean);

/**
 * Remembers what the reader changes in the toolbar, and returns the function that puts it back. The toolbar's own
 * `storage-key` would store all settings at each change, a scene's among them.
 */
export function keepReaderView(root: ToolTranscript): () => void {
  const view = { fold: 'header', hide: '', ...recall(KEY) };
  root.addEventListener('tb-view-change', ({ detail }) => {
    const [before, after] = [kindsIn(root.hide), kindsIn(detail.hide)];
    const stillHidden = kindsIn(view.hide).filter((kind) => after.includes(kind) || !before.includes(kind));
    view.hide = [...new Set([...stillHidden, ...after.filter((kind) => !before.includes(kind))])].join(' ');
    if (detail.fold !== root.fold) view.fold = detail.fold;
    remember(KEY, view);
  });
  return () => void Object.assign(root, { fold: view.fold, hide: view.hide, show: '' });
}
