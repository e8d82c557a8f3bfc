<!-- A keyed list of the app's own. Results stand apart from their calls, except failures, which hold a live component. -->
<script setup lang="ts">
import type { Transcript } from 'tool-blocks/transcript';
import { ToolCall, ToolResult, ToolTranscript, useTranscript } from 'tool-blocks/vue';
import { computed, ref } from 'vue';
import { t } from '../frameworks/words.js';
import FoundFiles from './FoundFiles.vue';
import VoteButton from './VoteButton.vue';

const props = defineProps<{ transcript: Transcript; fold: 'line' | 'header' | 'full' }>();

const run = useTranscript(() => props.transcript);
const reversed = ref(false);
const dismissed = ref<string[]>([]);

const kept = computed(() => [...run.value.calls.values()].filter(({ id }) => !dismissed.value.includes(id)));
const ordered = computed(() => (reversed.value ? [...kept.value].reverse() : kept.value));
const succeeded = computed(() => kept.value.filter(({ result }) => result && !result.error));
</script>

<template>
  <p class="controls">
    <output>{{ kept.length }} {{ t('calls') }}</output>
    <button @click="reversed = !reversed">{{ t('Reverse') }}</button>
    <button @click="dismissed = []">{{ t('Restore') }}</button>
  </p>
  <ToolTranscript :fold="fold">
    <div v-for="{ id, name, input, status, result } in ordered" :key="id" class="entry">
      <ToolCall :call-id="id" :name="name" :input="input" :status="status">
        <div v-if="name === 'Glob'" v-bind="{ slot: 'detail' }"><FoundFiles :call="{ result }" /></div>
        <ToolResult v-if="result?.error" error><VoteButton :label="t('Needs a look')" /></ToolResult>
      </ToolCall>
      <button :aria-label="`${t('Dismiss')} ${id}`" @click="dismissed.push(id)">×</button>
    </div>
    <ToolResult v-for="{ id, result } in succeeded" :key="id" :for="id" :content="result?.content" />
  </ToolTranscript>
</template>
