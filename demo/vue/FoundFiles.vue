<script setup lang="ts">
import type { Result } from 'tool-blocks/transcript';
import { t } from '../frameworks/words.js';
import VoteButton from './VoteButton.vue';

defineProps<{ call: { result?: Result | undefined } }>();
</script>

<template>
  <pre v-if="typeof call.result?.content === 'string'">{{ call.result.content }}</pre>
  <VoteButton :label="t('Good search')" />
</template>
