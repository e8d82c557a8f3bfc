export type ToolFamily =
  | 'shell'
  | 'edit'
  | 'write'
  | 'read'
  | 'search'
  | 'list'
  | 'web-search'
  | 'web-fetch'
  | 'agent'
  | 'todo'
  | 'plan'
  | 'question';

/** Lower case and without separators, so that `read_file`, `ReadFile` and `read-file` are one spelling. */
const SPELLINGS: Record<ToolFamily, string> = {
  shell:
    'bash shell sh powershell executecommand execcommand runcommand runshellcommand runterminalcmd bashcodeexecution',
  edit: 'edit multiedit notebookedit editfile',
  write: 'write writefile createfile writetofile',
  read: 'read readfile readfiles readmanyfiles viewfile notebookread',
  search: 'grep glob search find findfiles searchfiles filesearch grepsearch codebasesearch searchfilecontent',
  list: 'ls list listdir listdirectory listfiles',
  'web-search': 'websearch',
  'web-fetch': 'webfetch',
  agent: 'agent task',
  todo: 'todowrite taskcreate taskupdate',
  plan: 'exitplanmode',
  question: 'askuserquestion',
};

const MOST_SPELLINGS = 500;

/** It also learns the exact spellings that it meets, since a long run asks about the same few again and again. */
const FAMILIES = new Map(
  Object.entries(SPELLINGS).flatMap(([family, names]) => names.split(' ').map((name) => [name, family as ToolFamily])),
);

/** An MCP tool has no family, whatever it is called: `mcp__db__read` may do anything. */
export function familyOf(name: string): ToolFamily | undefined {
  const known = FAMILIES.get(name);
  if (known) return known;
  const family = FAMILIES.get(name.toLowerCase().replace(/[-_]/g, ''));
  if (family && FAMILIES.size < MOST_SPELLINGS) FAMILIES.set(name, family);
  return family;
}
