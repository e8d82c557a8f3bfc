import { BUILT_INS } from '../built-ins.js';
import type { DrawDetail, ToolRenderer } from '../renderer.js';
import { agentDetail } from './agent.js';
import { backgroundTaskDetail } from './background-task.js';
import { editDetail } from './edit.js';
import { planDetail } from './plan.js';
import { questionDetail } from './question.js';
import { readDetail } from './read.js';
import { searchDetail } from './search.js';
import { shellDetail } from './shell.js';
import { todoDetail } from './todo.js';
import { webFetchDetail, webSearchDetail } from './web.js';

const DETAILS: Record<keyof typeof BUILT_INS, DrawDetail> = {
  shell: shellDetail,
  read: readDetail,
  edit: editDetail,
  search: searchDetail,
  agent: agentDetail,
  todo: todoDetail,
  webSearch: webSearchDetail,
  webFetch: webFetchDetail,
  plan: planDetail,
  question: questionDetail,
  backgroundTask: backgroundTaskDetail,
};

const byRenderer = new Map(
  Object.entries(BUILT_INS).map(([name, renderer]) => [renderer, DETAILS[name as keyof typeof DETAILS]]),
);

/** Nothing, for an author's renderer. */
export const builtInDetailOf = (renderer: ToolRenderer): DrawDetail | undefined => byRenderer.get(renderer);
