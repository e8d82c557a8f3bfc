import { asFields, asNumber, asText, type Fields } from '../../text/narrow.js';
import { promptOf } from '../anthropic/blocks.js';
import { isFiller } from '../anthropic/prose.js';
import type { Aside } from './user-text.js';

const API_FAILURE =
  /^(?:API Error|Invalid API key|Prompt is too long|Credit balance|Request timed out|(?:Claude AI )?[Uu]sage limit|You've hit your)/;
/** The client also keeps an answer that was cut short under this model name, and that is prose. */
const LONGEST_REMARK = 200;

function causeOf(value: unknown, depth = 0): string | undefined {
  if (typeof value === 'string' || depth > 4 || !value) return asText(value);
  const { message, error, cause, code } = asFields(value);
  return asText(message) ?? causeOf(error, depth + 1) ?? causeOf(cause, depth + 1) ?? asText(code);
}

/** What a `system` record has to tell the reader. Most are bookkeeping. */
export function systemNotice(record: Fields): Aside | undefined {
  const text = asText(record.content);
  switch (record.subtype) {
    case 'compact_boundary':
      return { topic: 'compaction', text: '' };
    case 'api_error':
    case 'api_retry': {
      const status = asNumber(record.error_status ?? asFields(record.error).status);
      const retries = (record.retryAttempt ?? record.attempt) !== undefined;
      return {
        topic: retries ? 'retry' : 'error',
        text: [status, causeOf(record.error) ?? text].filter(Boolean).join(' '),
      };
    }
    case 'local_command_output':
      return text ? { topic: 'command', text } : undefined;
    case 'away_summary':
    case 'informational':
      return text ? { topic: 'info', text } : undefined;
  }
  if (!text || (record.level !== 'error' && record.level !== 'warning')) return undefined;
  return { topic: record.level === 'error' ? 'error' : 'info', text };
}

/** The client speaks through assistant messages too. */
export function syntheticNotice(record: Fields, blocks: readonly Fields[]): Aside | undefined {
  if (record.isApiErrorMessage !== true && asFields(record.message).model !== '<synthetic>') return undefined;
  const { text, attachments } = promptOf(blocks);
  if (attachments.length || isFiller(text)) return undefined;
  if (record.isApiErrorMessage || record.error || API_FAILURE.test(text)) return { topic: 'error', text };
  return text.length <= LONGEST_REMARK ? { topic: 'info', text } : undefined;
}

export function attachmentNotice({ type, hookName, stderr, blockingError }: Fields): Aside | undefined {
  if (!/^hook_\w*error/.test(asText(type) ?? '')) return undefined;
  const cause = asText(stderr) ?? asText(asFields(blockingError).blockingError);
  return { topic: 'error', text: [asText(hookName), cause].filter(Boolean).join(': ') };
}
