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

  // The comparison
  compareName: '两次运行的比较',
  compareEmpty: '比较需要两次运行。',
  compareFirst: '甲',
  compareSecond: '乙',
  compareDifference: '乙 − 甲',
  compareSame: '相同',
  compareFailures: '失败的调用',
  compareNoFiles: '两次运行都没有通过编辑更改文件。',
  compareSameChange: '更改相同',
  compareDifferentChange: '更改不同',
  compareUnknownChange: '两边都有更改，但日志未说明内容',
  compareOnlyIn: '仅{run}有',
  compareUnchanged: '未更改',
  compareSteps: '步骤',
  compareStepsSame: '{total} 步中有 {same} 步相同',
  compareOnlyDifferences: '只看差异',
  compareSimilar: '步骤相似',
  compareOutcomes: '结果不同',
  compareNoSteps: '两次运行都没有调用。',
  compareNoDifferences: '步骤没有差异。',
  compareGaveUp: '两次运行差异过大，无法对齐。在相同的开头和结尾之间，步骤仅按顺序排列。',
};
