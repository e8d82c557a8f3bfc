import type { apps as english } from '../en/apps.js';
import type { Phrase } from '../wording.js';

export const apps: Record<keyof typeof english, Phrase> = {
  // MCP Apps
  appTitle: '{tool}，来自 {server} 的应用',
  appEnd: '应用结尾',
  appLoading: '正在加载应用…',
  appExitFullScreen: '退出全屏',
  appTooMany: '打开的应用过多。',
  appShow: '显示此应用',
  appRetry: '重试',
  appFailedResource: '无法从服务器读取此应用。',
  appFailedType: '服务器发来的内容不是应用。',
  appFailedSandbox: '无法连接此应用的沙盒。',
  appFailedStart: '应用未能启动。',
  appFailedLeft: '应用离开了自己的页面，已被停止。',
};
