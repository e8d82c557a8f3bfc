export const page = {
  pageViews: '运行的各个视图',
  pageRun: '运行',
  pageChanges: '文件',
};
