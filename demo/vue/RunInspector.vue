<script setup lang="ts">
import { Transcript } from 'tool-blocks/transcript';
import { ToolTranscript, TranscriptFeed, TranscriptToolbar } from 'tool-blocks/vue';
import { ref, shallowRef } from 'vue';
import { fetchRun } from '../frameworks/scripted-run.js';
import { t } from '../frameworks/words.js';
import CallList from './CallList.vue';
import FoundFiles from './FoundFiles.vue';

const FOLDS = ['line', 'header', 'full'] as const;

const transcript = shallowRef(new Transcript());
const fold = ref<(typeof FOLDS)[number]>('header');
const locked = ref(false);
const failure = ref('');

async function play() {
  const next = (transcript.value = new Transcript());
  failure.value = '';
  try {
    await next.read(await fetchRun('../recordings/fix-cart.stream.jsonl'));
  } catch (error) {
    failure.value = String(error);
  }
  next.end();
}

function onViewChange(event: HTMLElementEventMap['tb-view-change']) {
  if (event.fold === fold.value) return;
  event.preventDefault();
  if (!locked.value) fold.value = event.fold;
}
</script>

<template>
  <header>
    <h1>Vue</h1>
    <div class="controls">
      <button @click="play">{{ t('Play a scripted run') }}</button>
      <label>
        {{ t("App's fold level") }}
        <select v-model="fold">
          <option v-for="level in FOLDS" :key="level" :value="level">{{ t(level) }}</option>
        </select>
      </label>
      <label><input v-model="locked" type="checkbox" /> {{ t("Refuse the toolbar's level") }}</label>
      <span role="alert">{{ failure }}</span>
    </div>
  </header>

  <section id="feed">
    <h2>{{ t('Drawn by the feed') }}</h2>
    <ToolTranscript :fold="fold" @tb-view-change="onViewChange">
      <TranscriptToolbar />
      <TranscriptFeed :transcript="transcript">
        <template #call="{ item }"><FoundFiles v-if="item.name === 'Glob'" :call="item" /></template>
      </TranscriptFeed>
    </ToolTranscript>
  </section>

  <section id="list">
    <h2>{{ t('Drawn by the app') }}</h2>
    <CallList :transcript="transcript" :fold="fold" />
  </section>

  <section id="tags">
    <h2>{{ t('Bare tags') }}</h2>
    <tool-transcript :fold="fold">
      <transcript-message from="user">{{ t('Which version of Node is this?') }}</transcript-message>
      <tool-call call-id="version" name="Bash" input='{"command": "node --version"}' />
      <tool-result for="version">v20.19.0</tool-result>
    </tool-transcript>
  </section>
</template>
