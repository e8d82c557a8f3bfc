/** Codex: `exec --json` and the SDK's events, the app server's JSON-RPC, and rollout files. */
import type { Verdict } from '../../model/approvals.js';
import type { Call } from '../../model/items.js';
import { asFields, asText, type Fields } from '../../text/narrow.js';
import type { Format } from '../format.js';
import { responseTo } from '../json-rpc.js';
import { registerFormat } from '../registry.js';
import { AppServer } from './app-server.js';
import { ExecEvents } from './exec.js';
import { logs } from './logs.js';
import { EXEC_EVENT, isBareHeader, isCodex } from './marks.js';
import { Rollout } from './rollout.js';
import { Threads } from './thread.js';

const createReader: Format['reader'] = (writer) => {
  const threads = new Threads(writer);
  const exec = new ExecEvents(threads.main);
  const appServer = new AppServer(writer, threads);
  const rollout = new Rollout(writer, threads);
  /** Servers that have threads also send each event in its older form. */
  const kept = writer.remember('server', { hasThreads: false });
  const read = (event: Fields): boolean => {
    const { type } = event;
    const method = asText(event.method) ?? '';
    kept.hasThreads ||= /^(?:thread|turn|item)\//.test(method);
    if (method.startsWith('codex/event')) return kept.hasThreads || rollout.readBare(asFields(event.params));
    if (EXEC_EVENT.test(asText(type) ?? '') || (type === 'error' && 'message' in event)) exec.read(event);
    else if ('payload' in event) rollout.readRecord(event);
    else if (isBareHeader(event)) rollout.readHeader(event);
    else if (type === undefined && ['method', 'result', 'error', 'thread'].some((key) => key in event))
      appServer.read(event);
    else return rollout.readBare(event);
    return true;
  };
  return { read, keeps: (event) => rollout.keeps(event), bookmark: () => rollout.bookmark(), end: () => rollout.end() };
};

registerFormat({ name: 'codex', marks: isCodex, reader: createReader, logs });

/** A response to a request of the app server. */
export interface CodexReply {
  id: string | number | null;
  result: Readonly<Record<string, unknown>>;
}

/** The message to send to the app server, for a call that it asked about. It takes only a choice that the request lists. */
export function toCodexReply(verdict: Verdict, call: Pick<Call, 'approval'> | undefined): CodexReply {
  return responseTo(verdict, call);
}
