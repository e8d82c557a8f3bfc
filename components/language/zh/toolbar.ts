import type { toolbar as english } from '../en/toolbar.js';
import type { Phrase } from '../wording.js';

export const toolbar: Record<keyof typeof english, Phrase> = {
  toolbar: '记录控件',
  viewMenu: '视图',
  foldLevel: '详细程度',
  foldLine: '紧凑',
  foldHeader: '标准',
  foldFull: '展开',
  showMenu: '显示',
  kindThinking: '思考',
  kindPrompts: '子代理提示词',
  kindActivity: '子代理活动',
  kindNotices: '通知',
  search: '搜索本次运行',
  searchPlaceholder: '搜索',
  searchClear: '清除搜索',
  searchPosition: '{position}/{count}',
  searchPositionOfMany: '{position}/{count}+',
  searchNothing: '无匹配项',
  searchNext: '下一个匹配项',
  searchPrevious: '上一个匹配项',
  nextFailure: '下一个失败',
  failurePosition: '第 {position} 个失败，共 {count} 个',
  noFailures: '没有失败',
};
