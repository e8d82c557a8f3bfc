import { addEnglish } from '../english.js';

/** What the list of sessions and their comparison say. */
export const sessions = addEnglish({
  // The list
  sessionsName: 'Sessions',
  sessionsEmpty: 'There are no sessions yet.',
  sessionsNoneMatch: 'No session matches these filters.',
  sessionsFilter: 'Filter by title or project',
  sessionsAgent: 'Agent',
  sessionsAllAgents: 'All agents',
  sessionsProject: 'Project',
  sessionsAllProjects: 'All projects',
  sessionsToday: 'Today',
  sessionsYesterday: 'Yesterday',
  sessionsUndated: 'No date',
  sessionsUntitled: 'Untitled session',
  sessionsCompare: 'Compare',
  sessionsPickFirst: 'Pick two sessions to compare.',
  sessionsPickSecond: 'Pick one more.',

  // The comparison
  compareName: 'Two runs compared',
  compareEmpty: 'Two runs are needed for a comparison.',
  compareFirst: 'A',
  compareSecond: 'B',
  compareDifference: 'B − A',
  compareSame: 'same',
  compareFailures: 'Failed calls',
  compareNoFiles: 'Neither run has changed a file by an edit.',
  compareSameChange: 'Same change',
  compareDifferentChange: 'Different change',
  compareOtherEdits: 'Different edits',
  compareUnknownChange: 'Changed in both, but a log does not say how',
  compareOnlyIn: 'Only in {run}',
  compareUnchanged: 'not changed',
  compareSteps: 'Steps',
  compareStepsSame: '{same} of {total} the same',
  compareOnlyDifferences: 'Only differences',
  compareSimilar: 'Similar step',
  compareOutcomes: 'Different outcome',
  compareNoSteps: 'Neither run has made a call.',
  compareNoDifferences: 'The steps do not differ.',
  compareGaveUp:
    'These runs differ too much to line up. Between their common start and end, the steps are only in order.',
});
