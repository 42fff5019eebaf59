<!-- Where lists come in: typed, pasted, or as files. -->
<script lang="ts">
  import FileButton from '../parts/FileButton.svelte';
  import { counted } from '../words';
  import type { Checker } from './checker.svelte';

  const { checker }: { checker: Checker } = $props();

  /** A browser takes seconds to lay out a much longer text, so that is held like a file. */
  const MOST_TYPED = 100_000;
  const PLACEHOLDER = 'Move disk 1 from A to C\nMove disk 2 from A to B\n…';

  const faultyLine = $derived(checker.files.length === 0 ? checker.shown?.result.view?.report.fault?.line : undefined);
  const bytes = $derived(checker.files.reduce((sum, { content }) => sum + content.size, 0));

  function paste(event: ClipboardEvent): void {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const isInField = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if (text.length > MOST_TYPED || (text && !isInField && checker.text !== '')) {
      checker.take([{ name: 'Pasted text', content: new Blob([text]) }]);
    } else if (text && !isInField) {
      checker.take([]);
      checker.type(text);
    } else if (!text && files.length > 0) {
      checker.takeFiles(files);
    } else return;
    event.preventDefault();
  }
</script>

<svelte:window onpaste={paste} />

<section class="card column">
  <h2>A program’s output</h2>
  {#if checker.files.length > 0}
    <div class="row held">
      <p>
        <strong>
          <bdi>{checker.files.length === 1 ? checker.files[0]?.name : counted(checker.files.length, 'file')}</bdi>
        </strong>
        <span class="note">{bytes < 1e6 ? counted(bytes, 'byte') : `${(bytes / 1e6).toFixed(1)} MB`}</span>
      </p>
      <button class="button" onclick={() => checker.take([])}>Back to the text</button>
    </div>
  {:else}
    <textarea
      class="field"
      aria-label="A program’s output"
      placeholder={PLACEHOLDER}
      wrap="off"
      spellcheck="false"
      autocapitalize="off"
      style:--line-at-fault={faultyLine}
      value={checker.text}
      oninput={(event) => checker.type(event.currentTarget.value)}></textarea>
  {/if}
  <div class="row">
    <FileButton label="Choose files" multiple onfiles={(files) => checker.takeFiles(files)} />
    <span class="note">or drop them anywhere</span>
  </div>
</section>

<style>
  section {
    gap: 0.6rem;
  }
  textarea {
    height: 15rem;
    padding: 8px 0.7rem;
    background: linear-gradient(var(--bad-wash) 0 0) 0 calc(var(--line-at-fault, -9) * 24px - 16px) / 100% 24px
      no-repeat local;
    font-family: var(--mono);
    line-height: 24px;
    resize: vertical;
  }
  .held {
    justify-content: space-between;
    padding: 0.8rem;
    border-radius: 0.55rem;
    background: var(--well);
    overflow-wrap: anywhere;
  }
  @media (max-width: 56rem) {
    textarea {
      height: 11rem;
    }
  }
</style>
