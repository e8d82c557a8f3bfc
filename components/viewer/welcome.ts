/** What the page shows while no session is open. */
import { html, nothing, type TemplateResult } from 'lit';
import fileIcon from 'lucide/dist/esm/icons/file-up.mjs';
import folderIcon from 'lucide/dist/esm/icons/folder-open.mjs';
import { icon } from '../content/icon.js';
import '../language/en/viewer.js';
import type { Words } from '../language/words.js';
import { agentName } from '../queries/heading.js';
import type { Place } from './messages.js';
import type { Navigation } from './navigation.js';
import { takeFiles } from './picked-files.js';
import { SAMPLES } from './samples.js';
import type { ServedSessions } from './served-sessions.js';

const PICKERS = [
  { id: 'files', shape: fileIcon, label: 'viewerFiles' },
  { id: 'folder', shape: folderIcon, label: 'viewerFolder' },
] as const;

export const renderPickers = (navigation: Navigation, words: Words): TemplateResult =>
  html`<div class="log-pickers">
    ${PICKERS.map(
      ({ id, shape, label }) =>
        html`<label class="button">
          ${icon(shape)}<span>${words.say(label)}</span>
          <input
            id=${id}
            type="file"
            multiple
            ?webkitdirectory=${id === 'folder'}
            @change=${(event: Event) => navigation.pick(takeFiles(event.target as HTMLInputElement))}
          />
        </label>`,
    )}
  </div>`;

const renderPlaces = (places: readonly Place[], words: Words): TemplateResult =>
  html`<section>
    <h2>${words.say('viewerLooked')}</h2>
    <ul>
      ${places.map(
        ({ agent = '', path, exists, note }) =>
          html`<li>
            <span>${agentName(agent)}</span><code>${path}</code>
            <small>${exists ? nothing : words.say('viewerNoFolder')}</small>
            ${note ? html`<p>${note}</p>` : nothing}
          </li>`,
      )}
    </ul>
    <p>${words.say('viewerOtherFolder')} <code>tool-blocks serve FOLDER</code></p>
  </section>`;

const renderSamples = (navigation: Navigation, hasServer: boolean, words: Words): TemplateResult =>
  html`<section>
    <h2>${words.say(hasServer ? 'viewerRecordings' : 'viewerWhere')}</h2>
    <ul>
      ${Object.entries(SAMPLES).map(
        ([name, { agent, folder }]) =>
          html`<li>
            <span>${agent}</span><code>${hasServer ? nothing : folder}</code>
            <button
              type="button"
              class="button link"
              aria-label=${words.say('viewerSampleOf', { agent })}
              @click=${() => navigation.openSample(name)}
            >
              ${words.say('viewerSample')}
            </button>
          </li>`,
      )}
    </ul>
    <p>${words.say('viewerFormats')}</p>
  </section>`;

export function renderWelcome(navigation: Navigation, served: ServedSessions | undefined, words: Words): unknown {
  const { places, sessions = [] } = served ?? {};
  const isEmpty = sessions.length === 0;
  const title = !served ? 'viewerOpen' : !isEmpty ? 'viewerChoose' : places ? 'viewerNoneFound' : 'viewerLooking';
  // Such as a store that this Node cannot read, which is worth saying even if other sessions were found.
  const told = places?.filter(({ note }) => isEmpty || note) ?? [];
  return html`<div class="welcome">
    <div class="invitation">
      <h1>${words.say(title)}</h1>
      <p>${words.say('viewerDrop')}</p>
      ${renderPickers(navigation, words)}
    </div>
    ${told.length ? renderPlaces(told, words) : nothing}
    ${!served || (places && isEmpty) ? renderSamples(navigation, Boolean(served), words) : nothing}
  </div>`;
}
