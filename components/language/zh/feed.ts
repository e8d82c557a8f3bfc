export const feed = {
  loadFailed: '无法加载 {source}：{cause}',
  linesSkipped: '已跳过 {count} 行',
  problemAtLine: '第 {line} 行：{message}',
  dismissProblems: '关闭提示',
  feedWorking: '处理中',
  requestsWaiting: '{count} 个请求待处理',
  jumpToLatest: '跳到最新',
};
