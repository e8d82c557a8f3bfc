import { useState } from 'react';
import { ToolTranscript, TranscriptFeed, TranscriptToolbar } from 'tool-blocks/react';
import { Transcript } from 'tool-blocks/transcript';
import { fetchRun } from '../../frameworks/scripted-run.js';
import { t } from '../../frameworks/words.js';
import { CallList } from './call-list.js';
import { FoundFiles } from './found-files.js';

const FOLDS = ['line', 'header', 'full'] as const;

export function App() {
  const [transcript, setTranscript] = useState(() => new Transcript());
  const [fold, setFold] = useState<(typeof FOLDS)[number]>('header');
  const [locked, setLocked] = useState(false);
  const [failure, setFailure] = useState('');

  async function play() {
    const next = new Transcript();
    setTranscript(next);
    setFailure('');
    await next.read(await fetchRun('../../recordings/fix-cart.stream.jsonl')).finally(() => next.end());
  }

  return (
    <>
      <header>
        <h1>{t('React inspector')}</h1>
        <div className="controls">
          <button onClick={() => play().catch((error) => setFailure(String(error)))}>{t('Play a scripted run')}</button>
          <label>
            {t("App's fold level")}
            <select value={fold} onChange={(event) => setFold(FOLDS[event.target.selectedIndex]!)}>
              {FOLDS.map((level) => (
                <option key={level} value={level}>
                  {t(level)}
                </option>
              ))}
            </select>
          </label>
          <label>
            <input type="checkbox" checked={locked} onChange={(event) => setLocked(event.target.checked)} />
            {t("Refuse the toolbar's level")}
          </label>
          <span role="alert">{failure}</span>
        </div>
      </header>

      <section id="feed">
        <h2>{t('Drawn by the feed')}</h2>
        <ToolTranscript
          fold={fold}
          onTbViewChange={(event) => {
            if (event.fold === fold) return;
            event.preventDefault();
            if (!locked) setFold(event.fold);
          }}
        >
          <TranscriptToolbar />
          <TranscriptFeed
            transcript={transcript}
            renderCall={(call) => call.name === 'Glob' && <FoundFiles call={call} />}
          />
        </ToolTranscript>
      </section>

      <section id="list">
        <h2>{t('Drawn by the app')}</h2>
        <CallList transcript={transcript} fold={fold} />
      </section>

      <section id="tags">
        <h2>{t('Bare tags')}</h2>
        <tool-transcript fold={fold}>
          <transcript-message from="user">{t('Which version of Node is this?')}</transcript-message>
          <tool-call call-id="version" name="Bash" input='{"command": "node --version"}' />
          <tool-result for="version">v20.19.0</tool-result>
        </tool-transcript>
      </section>
    </>
  );
}
