<!-- All that is known of one list. -->
<script lang="ts">
  import Icon from '../parts/Icon.svelte';
  import Towers, { type Sign } from '../parts/Towers.svelte';
  import Transport from '../parts/Transport.svelte';
  import { capitalized, sentence } from '../words';
  import type { Shown } from './checker.svelte';
  import Lines from './Lines.svelte';
  import Verdict from './Verdict.svelte';

  const { shown }: { shown: Shown } = $props();
  const { result, excerpt, replay } = $derived(shown);
  const view = $derived(result.view);
  const hints = $derived(view?.details.filter(([label]) => label === 'hint') ?? []);
  const details = $derived(view?.details.filter(([label]) => label !== 'hint') ?? []);
  const stumble = $derived(replay?.atEnd ? view?.stumble : undefined);

  const signs = $derived.by(() => {
    const signs: Sign[] = [];
    if (stumble?.pegs) {
      signs[stumble.pegs[0]] = { icon: 'up', tone: 'bad', words: 'the faulty move starts here' };
      signs[stumble.pegs[1]] = { icon: 'no', tone: 'bad', words: 'the faulty move ends here' };
    }
    return signs;
  });
</script>

<section class="card column" aria-label="Report">
  <h2 class="name"><bdi>{result.name}</bdi></h2>
  <p class="verdict"><Verdict {result} /> {sentence(view?.summary ?? result.error ?? '')}</p>
  {#each hints as [, hint], index (index)}
    <p class="hint"><Icon name="hint" /><span>{sentence(hint)}</span></p>
  {/each}
  {#if excerpt && excerpt.lines.length > 0}<Lines
      {excerpt}
      fault={view?.report.fault}
      misprint={view?.report.misprint}
    />{/if}
  {#if details.length > 0}
    <dl>
      {#each details as [label, text], index (index)}<dt class="label">{capitalized(label)}</dt>
        <dd>{text}</dd>{/each}
    </dl>
  {/if}
</section>

{#if view && replay}
  <section class="card column replay">
    <h2>Replay</h2>
    <Towers
      pegs={view.puzzle.pegs}
      position={replay.moment.position}
      goal={view.puzzle.goal}
      {signs}
      pace={replay.pace}
    />
    <p class={['step', { bad: stumble }]} aria-live={replay.running ? 'off' : 'polite'}>
      {stumble ? `Fault at ${stumble.message}.` : (replay.moment.sentence ?? 'The start')}
    </p>
    <Transport track={replay} />
  </section>
{/if}

<style>
  section {
    gap: 0.7rem;
    overflow-wrap: anywhere;
  }
  .name {
    letter-spacing: 0;
    text-transform: none;
  }
  .verdict {
    font-size: 1.2rem;
  }
  .verdict :global(.badge) {
    margin-right: 0.3rem;
  }
  .hint {
    display: flex;
    gap: 0.6rem;
    padding: 0.6rem 0.8rem;
    border-radius: 0.55rem;
    background: var(--accent-wash);
  }
  .hint :global(svg) {
    margin-top: 0.1em;
    color: var(--accent);
  }
  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    gap: 0.15rem 1rem;
    align-items: baseline;
  }
  dd {
    white-space: pre-wrap;
  }
  .replay {
    --least-height: 9rem;
  }
  .step {
    text-align: center;
  }
</style>
