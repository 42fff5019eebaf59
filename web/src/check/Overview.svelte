<!-- A row for each file. -->
<script lang="ts">
  import Icon from '../parts/Icon.svelte';
  import { grouped } from '../words';
  import type { Checker } from './checker.svelte';
  import Verdict from './Verdict.svelte';

  const { checker }: { checker: Checker } = $props();
  const solved = $derived(checker.results.filter(({ view }) => view?.report.solved).length);
</script>

<section class="card">
  <div class="row">
    <h2>{solved} of {checker.results.length} solved</h2>
    <button class="button" onclick={() => checker.saveTable()}><Icon name="save" />Table as CSV</button>
  </div>
  <div class="scrolls">
    <table>
      <thead>
        <tr>
          <th scope="col">File</th><th scope="col">Verdict</th><th scope="col" class="figure">Disks</th>
          <th scope="col" class="figure">Moves</th><th scope="col" class="figure fewest">Fewest</th><th
            scope="col"
            class="remark"
          >
            Note
          </th>
        </tr>
      </thead>
      <tbody>
        {#each checker.results as result, index (index)}
          {const { view, name, error } = $derived(result)}
          {const isShown = $derived(result === checker.shown?.result)}
          <tr class={{ shown: isShown }}>
            <th scope="row">
              <button aria-current={isShown} onclick={() => checker.show(result)}><bdi>{name}</bdi></button>
            </th>
            <td><Verdict {result} /></td>
            <td class="figure">
              {#if view?.report.position}{view.puzzle.start.length}{view.report.reading.assumed.includes('disks')
                  ? '?'
                  : ''}{/if}
            </td>
            <td class="figure">{view ? grouped(view.report.moves) : ''}</td>
            <td class="figure fewest">{view?.report.shortest ? grouped(BigInt(view.report.shortest)) : ''}</td>
            <td class="note remark">{view?.complaint ?? error}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if checker.results.some(({ view }) => view?.report.position && view.report.reading.assumed.includes('disks'))}
    <p class="note">? marks a number of disks taken from the list. The field Disks settles it.</p>
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.4rem;
  }
  .row {
    justify-content: space-between;
  }
  .scrolls {
    max-height: 22rem;
  }
  th,
  td {
    padding-inline: 0.4rem;
  }
  th button {
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    font-weight: 500;
    text-align: left;
    text-decoration: underline;
    overflow-wrap: anywhere;
  }
  tbody th {
    min-width: 6rem;
  }
  .shown {
    background: var(--accent-wash);
  }
  .figure {
    text-align: right;
  }
  td.fewest {
    max-width: 9rem;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .remark {
    width: 45%;
    overflow-wrap: anywhere;
  }
  @media (max-width: 40rem) {
    .fewest,
    .remark {
      display: none;
    }
  }
</style>
