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

/** Their rows. What each one opens onto is in `details/`, which is fetched when it is first needed. */
export const BUILT_INS = {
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
};
