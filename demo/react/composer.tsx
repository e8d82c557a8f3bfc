import { convertFileListToFileUIParts, type FileUIPart } from 'ai';
import { useEffect, useRef, useState, type ChangeEvent, type KeyboardEvent } from 'react';
import { t } from '../frameworks/words.js';
import { Icon } from './icon.js';

export interface Draft {
  text: string;
  files: FileUIPart[];
  /** The message that this one is to replace. */
  messageId?: string;
}

export const EMPTY: Draft = { text: '', files: [] };

interface Props {
  draft: Draft;
  placeholder: string;
  isBusy: boolean;
  onChange: (change: (draft: Draft) => Draft) => void;
  onSend: (draft: Draft) => void;
  onStop: () => void;
}

export function Composer({ draft, placeholder, isBusy, onChange, onSend, onStop }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [failure, setFailure] = useState('');
  const isEmpty = !draft.text.trim() && draft.files.length === 0;

  useEffect(() => box.current?.focus(), [draft.messageId]);

  // Retry and the suggestions go, or are disabled, once they are pressed. The focus must not go with them.
  useEffect(() => {
    if (isBusy && document.activeElement?.matches('body, :disabled')) box.current?.focus();
  }, [isBusy]);

  function send() {
    if (isBusy || isEmpty) return;
    onSend(draft);
    onChange(() => EMPTY);
  }

  function onKeyDown(event: KeyboardEvent) {
    // Enter also confirms a word in an input method.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  async function attach({ target }: ChangeEvent<HTMLInputElement>) {
    setFailure('');
    try {
      const added = await convertFileListToFileUIParts(target.files ?? undefined);
      onChange((old) => ({ ...old, files: [...old.files, ...added] }));
    } catch {
      setFailure(t('That file could not be read.'));
    }
    target.value = '';
  }

  return (
    <div className="composer" onClick={() => box.current?.focus()}>
      <div className="chips">
        {draft.messageId && (
          <span className="chip">
            {t('Editing a message')}
            <button aria-label={t('Cancel')} onClick={() => onChange(() => EMPTY)}>
              <Icon name="remove" />
            </button>
          </span>
        )}
        {draft.files.map((file, index) => (
          <span className="chip" key={index}>
            <span>{file.filename}</span>
            <button
              aria-label={`${t('Remove')} ${file.filename}`}
              onClick={() => onChange((old) => ({ ...old, files: old.files.filter((each) => each !== file) }))}
            >
              <Icon name="remove" />
            </button>
          </span>
        ))}
        {failure && <span role="alert">{failure}</span>}
      </div>
      <input ref={picker} type="file" multiple hidden onChange={attach} />
      <button className="round" aria-label={t('Attach')} onClick={() => picker.current?.click()}>
        <Icon name="attach" />
      </button>
      <textarea
        ref={box}
        rows={1}
        aria-label={t('Message')}
        placeholder={placeholder}
        value={draft.text}
        onChange={({ target: { value: text } }) => onChange((old) => ({ ...old, text }))}
        onKeyDown={onKeyDown}
      />
      <button
        className="round primary"
        aria-label={t(isBusy ? 'Stop' : 'Send')}
        disabled={!isBusy && isEmpty}
        onClick={isBusy ? onStop : send}
      >
        <Icon name={isBusy ? 'stop' : 'send'} />
      </button>
    </div>
  );
}
