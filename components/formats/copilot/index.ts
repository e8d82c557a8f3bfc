/** Importing this lets every transcript read GitHub Copilot CLI: `events.jsonl`, `--output-format json`, and its SDK. */
import { asFields, asText, asTime, parseJson } from '../../text/narrow.js';
import { ANY_ID, type Logs } from '../logs.js';
import { registerFormat } from '../registry.js';
import { isCopilot } from './marks.js';
import { Session } from './session.js';

/** The first line of a field's text in a flat YAML file. */
function scalarIn(yaml: string, field: string): string | undefined {
  const value = new RegExp(`^${field}: +(?:[|>][-+\\d]*\\s+)?(.*)`, 'm').exec(yaml)?.[1]?.trim();
  if (value?.startsWith('"')) return asText(parseJson(value));
  return value?.startsWith("'") ? value.slice(1).replace(/'$/, '').replaceAll("''", "'") : value;
}

const logs: Logs = {
  homes: (env, home) => [
    {
      path: `${env.COPILOT_HOME || `${home}/.copilot`}/session-state`,
      names: /^(?:[^/]+\/events|[^/]+)\.jsonl$/,
      depth: 1,
    },
  ],
  titleMarks: () => ['"session.title_changed"'],
  sidecar: {
    pathOf: ({ folder, stem }) => (stem === 'events' ? `${folder}workspace.yaml` : undefined),
    parse: (text) => () => ({ title: scalarIn(text, 'name') || scalarIn(text, 'summary') }),
  },
  identify: ({ type, data }) =>
    type === 'session.start'
      ? { sessionId: asText(asFields(data).sessionId), startedAt: asTime(asFields(data).startTime) }
      : undefined,
  // A session's log holds its subagents' events too.
  nearby: () => Promise.resolve([]),
  ties: { sessionId: ANY_ID },
};

registerFormat({ name: 'copilot', marks: isCopilot, reader: (writer) => new Session(writer), logs });

export { toCopilotReply, type CopilotReply } from './requests.js';
