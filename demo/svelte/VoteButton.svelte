<script lang="ts">
  const { label }: { label: string } = $props();
  let count = $state(0);
</script>

<button onclick={() => count++}>{label}: {count}</button>
