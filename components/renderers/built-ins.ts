import { agent } from './families/agent.js';
import { backgroundTask } from './families/background-task.js';
import { edit } from './families/edit.js';
import { plan } from './families/plan.js';
import { question } from './families/question.js';
import { read } from './families/read.js';
import { search } from './families/search.js';
import { shell } from './families/shell.js';
import { todo } from './families/todo.js';
import { webFetch, webSearch } from './families/web.js';
import type { ToolRenderer } from './renderer.js';

export const BUILT_INS: readonly ToolRenderer[] = [
  shell,
  read,
  edit,
  search,
  agent,
  todo,
  webSearch,
  webFetch,
  plan,
  question,
  backgroundTask,
].map((renderer) => ({ ...renderer, drawsWholeResult: true }));
