import { addEnglish } from '../english.js';

/** What the toolbar says. */
export const toolbar = addEnglish({
  toolbar: 'Transcript controls',
  viewMenu: 'View',
  foldLevel: 'Detail',
  foldLine: 'Compact',
  foldHeader: 'Normal',
  foldFull: 'Expanded',
  showMenu: 'Show',
  kindThinking: 'Thinking',
  kindPrompts: 'Subagent prompts',
  kindActivity: 'Subagent activity',
  kindNotices: 'Notices',
  search: 'Search this run',
  searchPlaceholder: 'Search',
  searchClear: 'Clear search',
  searchPosition: '{position} of {count}',
  searchPositionOfMany: '{position} of {count}+',
  searchNothing: 'No matches',
  searchNext: 'Next match',
  searchPrevious: 'Previous match',
  nextFailure: 'Next failure',
  failurePosition: 'Failure {position} of {count}',
  noFailures: 'No failures',
});
