import type { Action } from '../model/action.js';

/** The kinds of work that the charts tell apart. Each has its words under `work` and its name. */
export type Work = 'Reading' | 'Editing' | 'Commands' | 'Web' | 'Planning' | 'Subagents' | 'Questions' | 'Other';

const WORK: Record<Action['kind'], Work> = {
  read: 'Reading',
  search: 'Reading',
  edit: 'Editing',
  shell: 'Commands',
  web: 'Web',
  computer: 'Other',
  plan: 'Planning',
  delegate: 'Subagents',
  ask: 'Questions',
  other: 'Other',
};

export const workOf = (action: Action): Work =>
  action.kind === 'computer' && action.inBrowser ? 'Web' : WORK[action.kind];
