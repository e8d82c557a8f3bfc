import type { Action } from '../model/action.js';
import { ask } from './actions/ask.js';
import { delegate } from './actions/delegate.js';
import { edit } from './actions/edit.js';
import { other } from './actions/other.js';
import { plan } from './actions/plan.js';
import { read } from './actions/read.js';
import { search } from './actions/search.js';
import { shell } from './actions/shell.js';
import { web } from './actions/web.js';
import type { ActionRenderer } from './renderer.js';

const BUILT_INS: { [Kind in Action['kind']]: ActionRenderer<Extract<Action, { kind: Kind }>> } = {
  ask,
  delegate,
  edit,
  other,
  plan,
  read,
  search,
  shell,
  web,
};

export const builtInFor = (action: Action): ActionRenderer<Action> => BUILT_INS[action.kind];
