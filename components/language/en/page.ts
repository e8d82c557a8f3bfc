export const page = {
  pageViews: 'Views of the run',
  pageRun: 'Run',
  pageChanges: 'Files',
};
