/** Importing this lets every transcript read Gemini CLI: `--output-format stream-json`, and saved chats. */
import { asText, asTime } from '../../text/narrow.js';
import { ANY_ID, isFiledUnder, type Logs } from '../logs.js';
import { registerFormat } from '../registry.js';
import { isGemini } from './marks.js';
import { SavedChat } from './saved-chat.js';
import { Stream } from './stream.js';

const logs: Logs = {
  homes: (env, home) => [
    { path: `${env.GEMINI_CLI_HOME || home}/.gemini/tmp`, names: /^[^/]+\/chats\/.*\.jsonl?$/, depth: 4 },
  ],
  // A chat that was one JSON document goes on as lines when it is resumed.
  lastingPath: (path) => path.replace(/(\/chats\/session-[^/]*\.json)$/, '$1l'),
  titleMarks: () => ['"summary"'],
  // A chat holds only a hash of its working folder.
  sidecar: {
    pathOf: ({ folder }) => (folder.endsWith('/chats/') ? folder.replace(/chats\/$/, '.project_root') : undefined),
    parse: (text) => () => ({ cwd: text.trim() }),
  },
  identify: (record) =>
    'projectHash' in record
      ? {
          sessionId: asText(record.sessionId),
          isSubagent: record.kind === 'subagent',
          startedAt: asTime(record.startTime),
        }
      : undefined,
  // A subagent's log is filed under its parent's id at once. The parent's log names it only later.
  owns: async (parent, child, text) =>
    isFiledUnder(parent, child) || (await text()).includes(`"${child.identity?.sessionId}"`),
  ties: { sessionId: ANY_ID, session_id: ANY_ID, agentId: ANY_ID },
};

registerFormat({
  name: 'gemini',
  marks: isGemini,
  logs,
  reader: (writer) => {
    const chat = new SavedChat(writer);
    const stream = new Stream(writer);
    return {
      read: (event) => chat.read(event) || stream.read(event),
      bookmark: () => chat.bookmark(),
      restart: () => stream.restart(),
    };
  },
});
