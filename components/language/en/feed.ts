export const feed = {
  loadFailed: 'Could not load {source}: {cause}',
  linesSkipped: { one: '{count} line was skipped', other: '{count} lines were skipped' },
  problemAtLine: 'Line {line}: {message}',
  dismissProblems: 'Dismiss',
  feedWorking: 'Working',
  requestsWaiting: { one: 'A request is waiting', other: '{count} requests are waiting' },
  jumpToLatest: 'Jump to latest',
};
