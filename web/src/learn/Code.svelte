<script lang="ts">
  import { download } from '../browser';
  import type { Topic } from '../link';
  import { bringIntoSight } from '../parts/follow';
  import Icon from '../parts/Icon.svelte';
  import Segments from '../parts/Segments.svelte';
  import { tokens, type Listing } from './listings';

  interface Props {
    listing: Listing;
    line: string;
    language: Topic['code'];
    onlanguage: (language: Topic['code']) => void;
  }
  const { listing, line, language, onlanguage }: Props = $props();

  function save(): void {
    download(listing.file, listing.lines.map(({ text }) => `${text}\n`).join(''));
  }
</script>

<section class="card">
  <div class="row">
    <h2>Program</h2>
    <Segments
      label="Language"
      choices={{ python: 'Python', java: 'Java', c: 'C' }}
      value={language}
      onchange={onlanguage}
    />
    <button
      class="button quiet square"
      aria-label="Download {listing.file}"
      title="Download {listing.file}"
      onclick={save}
    >
      <Icon name="save" />
    </button>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a box that scrolls must be reachable by keyboard) -->
  <div class="scrolls" role="group" aria-label={listing.file} tabindex="0">
    {#key listing}
      <ol>
        {#each listing.lines as { text, mark }, index (index)}
          <li
            class={{ running: mark === line }}
            aria-current={mark === line && 'step'}
            {@attach mark === line && bringIntoSight}
          >
            <code style:--indent="{text.search(/\S|$/)}ch">
              {#each tokens(text.trim()) as token, place (place)}<span class={token.kind}>{token.text}</span>{/each}
            </code>
          </li>
        {/each}
      </ol>
    {/key}
  </div>
</section>

<style>
  section {
    display: flex;
    flex: 0 1 auto;
    flex-direction: column;
    gap: 0.4rem;
    min-height: 0;
    padding: 0.6rem 0;
  }
  .row {
    padding: 0 0.5rem 0 var(--gap);
  }
  h2 {
    flex: 1;
  }
  .scrolls {
    max-height: var(--most-height, none);
    outline-offset: -2px;
  }
  ol {
    counter-reset: line;
    font-size: 0.94rem;
    line-height: 1.55;
  }
  li {
    display: flex;
    padding-right: 0.5rem;
    counter-increment: line;
  }
  li::before {
    content: counter(line);
    flex: none;
    width: 3.4ch;
    margin-right: 1.4ch;
    color: var(--soft);
    font-family: var(--mono);
    text-align: right;
  }
  /* A line that is too long goes on below, further in. */
  code {
    padding-left: calc(var(--indent) + 4ch);
    text-indent: -4ch;
    white-space: pre-wrap;
  }
  .keyword {
    color: var(--accent);
  }
  .string {
    color: var(--good);
  }
  .comment {
    color: var(--soft);
    font-style: italic;
  }
  @media (max-width: 40rem) {
    ol {
      font-size: 0.78rem;
    }
  }
</style>
