import { addDefaults, retellings, type Strings } from '../languages.js';
import { approval } from './approval.js';
import { content } from './content.js';
import { elements } from './elements.js';
import { feed } from './feed.js';
import { page } from './page.js';
import { retellNotice } from './retold/notices.js';
import { retellProblem } from './retold/problems.js';
import { retellOption, retellRule } from './retold/requests.js';
import { toolbar } from './toolbar.js';
import { tools } from './tools.js';
import { verbs } from './verbs.js';
import { views } from './views.js';

addDefaults('zh', {
  ...approval,
  ...content,
  ...elements,
  ...feed,
  ...page,
  ...toolbar,
  ...tools,
  ...verbs,
  ...views,
} satisfies Strings);

retellings.set('zh', { problem: retellProblem, option: retellOption, rule: retellRule, notice: retellNotice });
