<script lang="ts">
  import { describe } from '../engine/quick';
  import { MOST_LESSON_DISKS, type Topic } from '../link';
  import type { Page } from '../page.svelte';
  import Directions from '../parts/Directions.svelte';
  import Segments from '../parts/Segments.svelte';
  import Stepper from '../parts/Stepper.svelte';
  import Towers from '../parts/Towers.svelte';
  import Transport from '../parts/Transport.svelte';
  import { usualNames } from '../puzzle';
  import Actions from './Actions.svelte';
  import CallStack from './CallStack.svelte';
  import CallTree from './CallTree.svelte';
  import Code from './Code.svelte';
  import { listingOf } from './listings';
  import Stacks from './Stacks.svelte';

  const { page }: { page: Page } = $props();

  const PEGS = usualNames(3);
  const ADJACENT = describe({ pegs: PEGS, rule: 'adjacent', start: [], goal: [] });
  /** Browsers limit how often the address may change. */
  const SETTLE_MILLISECONDS = 350;

  const tutor = $derived(page.tutor);
  const view = $derived(tutor.view);
  const { disks, rule, method, code } = $derived(tutor.topic);
  const listing = $derived(listingOf(rule, method, code));

  $effect(() => {
    void view;
    const timer = setTimeout(() => page.note(), SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  });

  function change(changes: Partial<Topic>): void {
    page.go({ view: 'learn', topic: { ...tutor.topic, ...changes } });
  }
</script>

<div class="toolbar">
  <Segments
    label="Puzzle"
    choices={{ classic: 'Classic', adjacent: 'Adjacent' }}
    value={rule}
    onchange={(rule) => change({ rule, move: 0n, lines: 0 })}
  />
  <Segments
    label="Method"
    choices={{ recursive: 'Recursion', stack: 'Three stacks' }}
    value={method}
    onchange={(method) => change({ method, lines: 0 })}
  />
  <Stepper
    label="Disks"
    value={disks}
    least={1}
    most={MOST_LESSON_DISKS}
    onchange={(disks) => change({ disks, move: 0n, lines: 0 })}
  />
</div>

<div class="learn">
  <section class="card column stage" aria-label="Towers">
    <Towers pegs={PEGS} position={view.position} pace={tutor.pace} />
    {#if rule === 'adjacent'}<Directions pegs={3} description={ADJACENT} />{/if}
    <p class="sentence" role="status" aria-live={tutor.running ? 'off' : 'polite'}>{view.beat.sentence}</p>
    <Transport track={tutor} />
  </section>
  <div class="column side">
    <Code {listing} line={view.beat.line} language={code} onlanguage={(code) => change({ code })} />
    {#if view.tree}<CallStack calls={view.beat.calls} {listing} />{:else}<Actions
        choices={view.beat.choices}
        isOver={view.atEnd}
      />{/if}
  </div>
  {#if view.tree}
    <CallTree
      tree={view.tree}
      {disks}
      onjump={(step) => {
        [tutor.running, tutor.pace] = [false, 0];
        tutor.jump(step);
      }}
    />
  {:else}
    <Stacks pegs={PEGS} position={view.position} />
  {/if}
</div>

<section class="card count">
  <h2>How many moves?</h2>
  {#each view.recurrence.split('\n') as line (line)}
    <p class={{ formula: line.startsWith(' ') }}>
      {#each line.trim().split(/\^(\w+)/) as part, index (index)}{#if index % 2 === 1}<sup>
            {part}
          </sup>{:else}{part}{/if}{/each}
    </p>
  {/each}
</section>

<style>
  .learn {
    display: grid;
    grid-template: minmax(min-content, 1fr) auto / repeat(2, minmax(0, 1fr));
    gap: var(--gap);
    min-height: min(100dvh - 9.2rem, 56rem);
  }
  .stage {
    gap: 0.4rem;
    --least-height: 9rem;
  }
  /* The left column sets the height, and the code and the calls scroll within it. */
  .side {
    grid-area: 1 / 2 / 3 / 3;
    contain: size;
  }
  .sentence {
    display: grid;
    min-height: 2.7em;
    font-size: 1.25rem;
    line-height: 1.3;
    text-align: center;
    text-wrap: balance;
    place-content: center;
  }
  .count p {
    margin-top: 0.3rem;
    overflow-wrap: anywhere;
  }
  .formula {
    padding-left: 1rem;
    font: 1.1rem/1.4 var(--serif);
    white-space: pre-wrap;
  }
  sup {
    line-height: 0;
  }
  @media (max-width: 56rem) {
    .learn {
      grid-template: none / minmax(0, 1fr);
      min-height: 0;
    }
    .side {
      grid-area: auto;
      contain: none;
      --most-height: 17rem;
    }
    .sentence {
      min-height: 3.9em;
      font-size: 1.05rem;
    }
  }
  @media (max-width: 30rem) {
    .toolbar {
      justify-content: space-between;
      column-gap: 0.4rem;
    }
    .toolbar > :global(:nth-child(2)) {
      flex-basis: 100%;
      order: 1;
    }
  }
</style>
