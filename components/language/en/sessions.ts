/** What the list of sessions and their comparison say. */
export const sessions = {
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
};
