export const feed = {
  loadFailed: 'Could not load {source}: {cause}',
  linesSkipped: { one: '{count} line was skipped', other: '{count} lines were skipped' },
  problemAtLine: 'Line {line}: {message}',
  jumpToLatest: 'Jump to latest',
};
