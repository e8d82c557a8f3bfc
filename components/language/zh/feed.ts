export const feed = {
  loadFailed: '无法加载 {source}：{cause}',
  linesSkipped: '已跳过 {count} 行',
  problemAtLine: '第 {line} 行：{message}',
  jumpToLatest: '跳到最新',
};
