/** Anthropic's and OpenAI's computer tools, and the tools of Playwright's MCP server. */
import { toPoint, type ComputerAction, type ComputerStep, type Gesture } from '../model/action.js';
import { asFields, asList, asNumber, asText, isFields, textUnder, withoutGaps, type Fields } from '../text/narrow.js';

const SPELLINGS: Record<Exclude<Gesture, 'other'>, string> = {
  navigate: 'navigate',
  back: 'navigate_back',
  forward: 'navigate_forward',
  click: 'click left_click mouse_click_xy',
  'double-click': 'double_click',
  'triple-click': 'triple_click',
  'right-click': 'right_click',
  'middle-click': 'middle_click',
  hover: 'hover move mouse_move mouse_move_xy',
  drag: 'drag left_click_drag mouse_drag_xy',
  scroll: 'scroll scroll_to mouse_wheel',
  type: 'type',
  press: 'key keypress hold_key press_key',
  select: 'select_option',
  fill: 'fill_form form_input',
  upload: 'file_upload',
  screenshot: 'screenshot take_screenshot',
  zoom: 'zoom',
  read: 'snapshot read_page get_page_text find',
  wait: 'wait wait_for',
};

const GESTURE_OF = new Map(
  Object.entries(SPELLINGS).flatMap(([does, names]) => names.split(' ').map((name) => [name, does as Gesture])),
);

const BY_BUTTON = new Map<unknown, Gesture>([
  ['right', 'right-click'],
  ['middle', 'middle-click'],
  ['wheel', 'middle-click'],
  ['back', 'back'],
  ['forward', 'forward'],
]);

/** Each agent puts the server's name around the tool's in its own way. */
const BROWSER_TOOL = /(?:^|[^a-z])browser_([a-z_]+)(?: \(.*\))?$/;
const COMPUTER_TOOL = /(?:^|__)computer(?:_use(?:_preview)?)?$/;
/** Playwright's tools that have no verb of their own here. */
const OTHER_PLAYWRIGHT_TOOL =
  /^(?:close|resize|tabs|evaluate|drop|handle_dialog|console_messages|pdf_save|(?:run_code|network_|mouse_|verify_)\w*)$/;

const joined = (values: unknown, between: string): string | undefined =>
  asList(values)
    .flatMap((value) => asText(value) ?? [])
    .join(between) || undefined;

function gestureOf(name: string, { button, doubleClick, clickCount, url }: Fields): Gesture {
  const does = GESTURE_OF.get(name) ?? 'other';
  if (does === 'navigate' && (url === 'back' || url === 'forward')) return url;
  if (does !== 'click') return does;
  if (doubleClick === true || clickCount === 2) return 'double-click';
  return BY_BUTTON.get(button) ?? (clickCount === 3 ? 'triple-click' : 'click');
}

function directionOf(input: Fields): ComputerStep['direction'] {
  const named = (['up', 'down', 'left', 'right'] as const).find((each) => each === input.scroll_direction);
  const x = asNumber(input.scroll_x ?? input.deltaX) ?? 0;
  const y = asNumber(input.scroll_y ?? input.deltaY) ?? 0;
  if (named || (!x && !y)) return named;
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? 'right' : 'left';
  return y > 0 ? 'down' : 'up';
}

function detailsOf(does: Gesture, name: string, input: Fields): Omit<ComputerStep, 'does'> {
  const target = textUnder(input, ['element', 'target', 'ref']) ?? textUnder(input.target, ['ref']);
  const at = toPoint(input.coordinate) ?? toPoint(input.target) ?? toPoint(input);
  switch (does) {
    case 'navigate':
      return { target: asText(input.url) };
    case 'type':
      return { target, text: asText(input.text) };
    case 'press':
      return { text: textUnder(input, ['key', 'text']) ?? joined(input.keys, '+') };
    case 'select':
      return { target, text: joined(input.values, ', ') };
    case 'fill': {
      const names = asList(input.fields).map((field) => asFields(field).name);
      return { target: target ?? joined(names, ', ') };
    }
    case 'upload':
      return { target: joined(input.paths, ', ') };
    case 'scroll':
      return { target, direction: directionOf(input) };
    case 'drag': {
      const path = asList(input.path);
      return {
        target: joined([input.startElement, input.endElement], ' → '),
        at: toPoint(input.start_coordinate ?? input.from ?? path[0] ?? [input.startX, input.startY]),
        to: at ?? toPoint(path.at(-1) ?? [input.endX, input.endY]),
      };
    }
    case 'screenshot':
      return { target, reframed: Boolean(target) || input.fullPage === true || input.scale === 'device' || undefined };
    case 'zoom':
      return { reframed: true };
    case 'read':
    case 'wait':
      return { text: textUnder(input, ['text', 'textGone', 'query', 'regex']) };
    case 'other':
      return { target: name.replaceAll('_', ' ') };
    default:
      return { target, at };
  }
}

function stepOf(name: string, input: Fields): ComputerStep {
  const does = gestureOf(name, input);
  return withoutGaps({ does, ...detailsOf(does, name, input) });
}

/** A tool of a set that has one tool for each gesture. */
export const gestureAction = (name: string, input: unknown, inBrowser: boolean): ComputerAction =>
  withoutGaps({ kind: 'computer', steps: [stepOf(name, asFields(input))], inBrowser: inBrowser || undefined });

/** Nothing, for any other tool. */
export function computerAction(name: string, input: unknown): ComputerAction | undefined {
  const fields = asFields(input);
  // Over ACP, Codex wraps a tool's arguments with its name and its server's.
  if (typeof fields.server === 'string' && typeof fields.tool === 'string')
    return computerAction(fields.tool, fields.arguments);
  const tool = BROWSER_TOOL.exec(name)?.[1];
  if (tool && (GESTURE_OF.has(tool) || OTHER_PLAYWRIGHT_TOOL.test(tool) || /playwright/i.test(name)))
    return gestureAction(tool, input, true);
  if (!COMPUTER_TOOL.test(name)) return undefined;
  // Anthropic names the gesture beside its arguments. OpenAI gives an object for it, or a list of them.
  if (typeof fields.action === 'string') return gestureAction(fields.action, fields, false);
  const batch = asList(fields.actions);
  const steps = (batch.length ? batch : [fields.action])
    .filter(isFields)
    .map((each) => stepOf(asText(each.type) ?? '', each));
  return steps.length || Object.keys(fields).length === 0 ? { kind: 'computer', steps } : undefined;
}
