import Bot from 'lucide/dist/esm/icons/bot.mjs';
import ClipboardList from 'lucide/dist/esm/icons/clipboard-list.mjs';
import FileMinus from 'lucide/dist/esm/icons/file-minus.mjs';
import FilePlus from 'lucide/dist/esm/icons/file-plus.mjs';
import FileText from 'lucide/dist/esm/icons/file-text.mjs';
import Folder from 'lucide/dist/esm/icons/folder.mjs';
import Globe from 'lucide/dist/esm/icons/globe.mjs';
import Image from 'lucide/dist/esm/icons/image.mjs';
import Keyboard from 'lucide/dist/esm/icons/keyboard.mjs';
import ListChecks from 'lucide/dist/esm/icons/list-checks.mjs';
import MessageCircleQuestion from 'lucide/dist/esm/icons/message-circle-question-mark.mjs';
import MousePointer from 'lucide/dist/esm/icons/mouse-pointer-2.mjs';
import Pencil from 'lucide/dist/esm/icons/pencil.mjs';
import Plug from 'lucide/dist/esm/icons/plug.mjs';
import Search from 'lucide/dist/esm/icons/search.mjs';
import SquareTerminal from 'lucide/dist/esm/icons/square-terminal.mjs';
import Wrench from 'lucide/dist/esm/icons/wrench.mjs';
import type { RowParts } from '../templates/row.js';
import { oneLine } from '../text/one-line.js';
import { withoutGaps } from '../text/narrow.js';
import type { Gesture } from '../model/action.js';
import { callLine, verbOf } from '../queries/call-line.js';
import { linkTo } from './parts.js';
import { attempt, rendererFor } from './registry.js';
import type { RenderContext, RenderedCall, ToolRenderer } from './renderer.js';

const IMAGE_FILE = /\.(?:png|jpe?g|gif|webp|avif|bmp)$/i;

const GESTURE_ICONS: Partial<Record<Gesture, RowParts['icon']>> = {
  navigate: Globe,
  back: Globe,
  forward: Globe,
  type: Keyboard,
  press: Keyboard,
  fill: Keyboard,
  screenshot: Image,
  zoom: Image,
  read: FileText,
};

/** What the row has besides the words of `callLine`. */
function actionParts({
  action,
  status,
}: RenderedCall): Pick<RowParts, 'icon' | 'link' | 'isStatusQuiet' | 'statusWord'> {
  switch (action.kind) {
    case 'read': {
      const { path, range } = action;
      return { icon: IMAGE_FILE.test(path) ? Image : FileText, link: { path, line: range?.first } };
    }
    case 'search':
      return { icon: action.lists === 'entries' ? Folder : Search };
    case 'edit': {
      const [first, second] = action.files;
      const verb = verbOf(action);
      return {
        icon: verb === 'Delete' ? FileMinus : verb === 'Write' ? FilePlus : Pencil,
        link: first && !second ? linkTo(first) : undefined,
      };
    }
    case 'shell':
      return { icon: SquareTerminal };
    case 'web':
      return { icon: Globe };
    case 'computer':
      return { icon: GESTURE_ICONS[action.steps[0]?.does ?? 'other'] ?? MousePointer };
    case 'plan':
      // A tick beside "0 of 2 done" would seem to be about the steps.
      return action.markdown === undefined
        ? { icon: ListChecks, ...(status === 'done' && { isStatusQuiet: true, statusWord: '' }) }
        : { icon: ClipboardList };
    case 'delegate':
      return { icon: Bot };
    case 'ask':
      return { icon: MessageCircleQuestion };
    case 'other':
      return { icon: action.managesTask ? SquareTerminal : action.server ? Plug : Wrench };
  }
}

/** Only what the renderer has something to say about. */
function customParts(renderer: ToolRenderer, call: RenderedCall, context: RenderContext): Partial<RowParts> {
  const { icon, label, summaryKind } = renderer;
  const summary = oneLine(renderer.getSummary?.(call.input, context));
  return {
    ...withoutGaps({
      icon: typeof icon === 'function' ? icon(call) : icon,
      label: oneLine(typeof label === 'function' ? label(call, context) : label) || undefined,
      figures: renderer.getFigures?.(call, context)?.map(({ text, tone }) => ({ text: oneLine(text), tone })),
    }),
    ...(summary && { summary, summaryKind, link: undefined }),
  };
}

function builtInParts(call: RenderedCall, { words, cwd, pathLinks }: RenderContext, output?: string): RowParts {
  const { link, ...row } = attempt(actionParts, () => actionParts(call)) ?? {};
  const line = attempt(callLine, () => callLine({ ...call, output }, words, cwd)) ?? { label: oneLine(call.name) };
  return { ...row, ...line, link: pathLinks && link?.path ? link : undefined };
}

/** What a call's row shows, apart from its status. `output` is what it wrote as it ran. */
export function callRow(call: RenderedCall, context: RenderContext, output?: string): RowParts {
  const custom = rendererFor(call);
  return {
    ...builtInParts(call, context, output),
    ...(custom && attempt(custom, () => customParts(custom, call, context))),
  };
}

/** Whether the app's renderer leaves a running call to the reader. */
export const waitsForUser = (call: Omit<RenderedCall, 'result' | 'callCount'>): boolean =>
  call.status === 'running' && rendererFor({ callCount: 0, ...call, result: undefined })?.waitsForUser === true;

export function opensByDefault(call: RenderedCall): boolean {
  const custom = rendererFor(call);
  const wish = custom?.defaultOpen;
  return Boolean(custom && typeof wish === 'function' ? attempt(custom, () => wish(call)) : wish);
}
