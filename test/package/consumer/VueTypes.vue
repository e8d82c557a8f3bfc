<script setup lang="ts">
import { ToolCall, ToolTranscript, TranscriptFeed } from 'tool-blocks/vue';

const takesFlag = (flag: boolean) => flag;
</script>

<template>
  <ToolTranscript fold="line" class="wide" @tb-toggle="takesFlag($event.open)">
    <ToolCall call-id="a" :input="{ any: 'value' }" />
    <tool-result for="a" error />
  </ToolTranscript>
  <!-- @vue-expect-error No such level. -->
  <ToolTranscript fold="folded" />
  <!-- @vue-expect-error No such level. -->
  <tool-transcript fold="folded" />
  <TranscriptFeed :throttle="0">
    <template #call="{ item }">
      <!-- @vue-expect-error A call has no text. -->
      <p :title="item.text">{{ item.status }}</p>
    </template>
  </TranscriptFeed>
  <!-- @vue-expect-error That field is another event's. -->
  <tool-call @tb-toggle="takesFlag($event.fold)" />
</template>
