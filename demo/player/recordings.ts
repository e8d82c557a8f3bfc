import { t, type Wording } from '../site/language.js';
import type { Scene } from './scene.js';

export const AGENTS: Record<string, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  opencode: 'opencode',
  gemini: 'Gemini CLI',
  copilot: 'Copilot CLI',
  pi: 'pi',
  acp: 'ACP',
};

/** The build copies the JSON recordings as they are named, and these under names of its own. */
const eventStreams = import.meta.glob<string>('../recordings/*/*.sse', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** The events of a recording, which has one to a line. */
export async function recorded(path: string): Promise<unknown[]> {
  const response = await fetch(eventStreams[`../recordings/${path}`] ?? `recordings/${path}`).catch(() => undefined);
  if (!response?.ok) throw new Error(t(`${path} could not be loaded.`, `无法加载 ${path}。`));
  return [...(await response.text()).matchAll(/^(?:data: )?(\{.*)$/gm)].map(([, json]) => JSON.parse(json));
}

const recording = (name: string, title: Wording, about: Wording, others = {}): [string, Scene] => [
  name,
  {
    title,
    about,
    recordings: { claude: `${name}.stream.jsonl`, ...others },
    async *play({ recording }) {
      yield* await recorded(recording!);
    },
  },
];

export const recordings: Record<string, Scene> = Object.fromEntries([
  recording(
    'fix-cart',
    ['Fixing a cart', '修复购物车'],
    ['The same story, as each agent tells it.', '同一个任务，由各个代理分别完成。'],
    {
      codex: 'codex-script/fix-cart.app-server.jsonl',
      opencode: 'opencode/fix-cart.events.sse',
      gemini: 'gemini/fix-cart.stream.jsonl',
      copilot: 'copilot/fix-cart.stream.jsonl',
      pi: 'pi/fix-cart.stream.jsonl',
      acp: 'acp/fix-cart.opencode.jsonl',
    },
  ),
  recording(
    'approvals',
    ['Approvals', '审批'],
    ['Requests, and the answers that they got.', '几个请求，以及它们得到的答复。'],
    {
      codex: 'codex/approvals.app-server.jsonl',
      opencode: 'opencode/approvals.events.sse',
      copilot: 'copilot/approvals.stream.jsonl',
      acp: 'acp/approvals.opencode.jsonl',
    },
  ),
  recording(
    'background',
    ['Background work', '后台任务'],
    ['A subagent outlives its turn, and has one of its own.', '子代理在本轮结束后继续运行，还有自己的子代理。'],
  ),
  recording(
    'interrupted',
    ['An interruption', '中断'],
    ["The run is cut off inside a tool's input.", '工具的输入写到一半，运行就被中断了。'],
  ),
  recording('retry', ['A retry', '重试'], ['A failed attempt is withdrawn.', '失败的尝试会被撤回。']),
]);
