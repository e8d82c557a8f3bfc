import { useState, type ComponentProps } from 'react';
import { ToolCall, ToolResult, ToolTranscript, useTranscript } from 'tool-blocks/react';
import type { Transcript } from 'tool-blocks/transcript';
import { t } from '../../frameworks/words.js';
import { FoundFiles } from './found-files.js';
import { Votes } from './votes.js';

type Props = { transcript: Transcript } & Pick<ComponentProps<typeof ToolTranscript>, 'fold'>;

/** A keyed list of the app's own. Results stand apart from their calls, except failures, which hold a live component. */
export function CallList({ transcript, fold }: Props) {
  const { calls } = useTranscript(transcript);
  const [reversed, setReversed] = useState(false);
  const [dismissed, setDismissed] = useState<string[]>([]);

  const kept = [...calls.values()].filter(({ id }) => !dismissed.includes(id));
  const ordered = reversed ? [...kept].reverse() : kept;

  return (
    <>
      <p className="controls">
        <output>
          {kept.length} {t('calls')}
        </output>
        <button onClick={() => setReversed(!reversed)}>{t('Reverse')}</button>
        <button onClick={() => setDismissed([])}>{t('Restore')}</button>
      </p>
      <ToolTranscript fold={fold}>
        {ordered.map(({ id, name, input, status, result }) => (
          <div key={id} className="entry">
            <ToolCall callId={id} name={name} input={input} status={status}>
              {name === 'Glob' && (
                <div slot="detail">
                  <FoundFiles call={{ result }} />
                </div>
              )}
              {result?.error && (
                <ToolResult error>
                  <Votes label={t('Needs a look')} />
                </ToolResult>
              )}
            </ToolCall>
            <button aria-label={`${t('Dismiss')} ${id}`} onClick={() => setDismissed([...dismissed, id])}>
              ×
            </button>
          </div>
        ))}
        {kept.map(
          ({ id, result }) => result && !result.error && <ToolResult key={id} for={id} content={result.content} />,
        )}
      </ToolTranscript>
    </>
  );
}
