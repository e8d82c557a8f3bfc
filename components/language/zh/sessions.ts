import type { sessions as english } from '../en/sessions.js';
import type { Phrase } from '../wording.js';

export const sessions: Record<keyof typeof english, Phrase> = {
  // The list
  sessionsName: '会话',
  sessionsEmpty: '还没有会话。',
  sessionsNoneMatch: '没有符合筛选条件的会话。',
  sessionsFilter: '按标题或项目筛选',
  sessionsAgent: '代理',
  sessionsAllAgents: '所有代理',
  sessionsProject: '项目',
  sessionsAllProjects: '所有项目',
  sessionsToday: '今天',
  sessionsYesterday: '昨天',
  sessionsUndated: '无日期',
  sessionsUntitled: '未命名会话',
  sessionsCompare: '比较',
  sessionsPickFirst: '请选择两个要比较的会话。',
  sessionsPickSecond: '请再选择一个。',
};
