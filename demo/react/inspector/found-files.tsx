import type { Result } from 'tool-blocks/transcript';
import { t } from '../../frameworks/words.js';
import { Votes } from './votes.js';

/** The app's own body for a call. */
export function FoundFiles({ call: { result } }: { call: { result?: Result | undefined } }) {
  return (
    <>
      {typeof result?.content === 'string' && <pre>{result.content}</pre>}
      <Votes label={t('Good search')} />
    </>
  );
}
