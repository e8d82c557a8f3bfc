<script lang="ts">
  import type { Outlet } from 'tool-blocks';
  import 'tool-blocks/svelte';
  import { Transcript, type Call, type Fold, type Message } from 'tool-blocks/transcript';
  import { fetchRun } from '../frameworks/scripted-run.js';
  import { t } from '../frameworks/words.js';
  import { mountAt } from './mount-at.js';
  import VoteButton from './VoteButton.svelte';

  const FOLDS: Fold[] = ['line', 'header', 'full'];

  let transcript = $state.raw(new Transcript());
  let status = $state('idle');
  let fold: Fold = $state('header');
  let failure = $state('');

  $effect(() => transcript.subscribe(() => (status = transcript.status)));

  async function play() {
    const next = (transcript = new Transcript());
    failure = '';
    try {
      await next.read(await fetchRun('../recordings/fix-cart.stream.jsonl'));
    } catch (error) {
      failure = String(error);
    }
    next.end();
  }

  const renderActions = (item: Message | Call, outlet: Outlet) =>
    item.kind === 'message' && item.from === 'assistant' && mountAt(outlet, VoteButton, { label: t('Helpful') });
</script>

<header>
  <h1>Svelte</h1>
  <div class="controls">
    <button onclick={play}>{t('Play a scripted run')}</button>
    <label>
      {t("App's fold level")}
      <select bind:value={fold}>
        {#each FOLDS as level (level)}<option value={level}>{t(level)}</option>{/each}
      </select>
    </label>
    <output>{t(status)}</output>
    <span role="alert">{failure}</span>
  </div>
</header>

<section id="feed">
  <h2>{t('Drawn by the feed')}</h2>
  <tool-transcript {fold} ontb-view-change={(event) => (fold = event.fold)}>
    <transcript-toolbar></transcript-toolbar>
    <transcript-feed {transcript} {renderActions}></transcript-feed>
  </tool-transcript>
</section>

<section id="tags">
  <h2>{t('Bare tags')}</h2>
  <tool-transcript {fold}>
    <transcript-message from="user">{t('Which version of Node is this?')}</transcript-message>
    <tool-call call-id="version" name="Bash" input={{ command: 'node --version' }}>
      <span slot="actions"><VoteButton label={t('Helpful')} /></span>
    </tool-call>
    <tool-result for="version" content="v20.19.0"></tool-result>
  </tool-transcript>
</section>
