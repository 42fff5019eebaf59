<script lang="ts">
  import type { Result } from './checker.svelte';

  const { result }: { result: Result } = $props();
</script>

<span class="badge {result.view?.report.solved ? 'good' : 'bad'}">{result.view?.report.verdict ?? 'unreadable'}</span>

<style>
  span {
    white-space: nowrap;
  }
</style>
