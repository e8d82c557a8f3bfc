<script lang="ts">
  import type { SvelteHTMLElements } from 'svelte/elements';
  import 'tool-blocks/svelte';

  // @ts-expect-error No such level.
  const wrong: SvelteHTMLElements['tool-transcript'] = { fold: 'folded' };
  const takesFlag = (flag: boolean) => flag;
</script>

<tool-transcript {...wrong} fold="line" class="wide" ontb-toggle={(event) => takesFlag(event.open)}>
  <tool-call call-id="a" input={{ any: 'value' }}></tool-call>
  <tool-result for="a" error></tool-result>
</tool-transcript>
