<script lang="ts">
  import type { Frame } from '../engine/types';
  import { counted } from '../words';
  import type { Listing } from './listings';

  const { calls, listing }: { calls: Frame[]; listing: Listing } = $props();
  const lineOf = (frame: Frame): number => listing.lines.findIndex(({ mark }) => mark === frame.line) + 1;
</script>

<section class="card">
  <div class="row">
    <h2>Call stack</h2>
    <p class="note">{counted(calls.length, 'call')}, the newest on top</p>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a box that scrolls must be reachable by keyboard) -->
  <div class="scrolls" role="group" aria-label="Calls under way" tabindex="0">
    <table>
      <thead>
        <tr>
          {#each ['n', 'source', 'target', 'spare'] as name (name)}<th scope="col"><code>{name}</code></th>{/each}
          <th scope="col">state</th>
        </tr>
      </thead>
      <tbody>
        {#each calls.toReversed() as frame, depth (frame.n)}
          <tr class={{ running: depth === 0 }}>
            <th scope="row">{frame.n}</th><td>{frame.source}</td><td>{frame.target}</td><td>{frame.spare}</td>
            <td class="note">{depth === 0 ? 'runs' : 'waits at'} line {lineOf(frame)}</td>
          </tr>
        {:else}
          <tr><td class="note" colspan="5">No call is under way.</td></tr>
        {/each}
      </tbody>
    </table>
  </div>
</section>

<style>
  section {
    display: flex;
    flex: 1 0 12rem;
    flex-direction: column;
    gap: 0.2rem;
    min-height: 0;
  }
  .row {
    justify-content: space-between;
  }
  .scrolls {
    flex: 1 1 0;
  }
  table {
    table-layout: fixed;
    white-space: nowrap;
  }
  th,
  td {
    padding: 0.15rem 0 0.15rem 0.6rem;
  }
  thead th:first-child {
    width: 12%;
  }
  thead th:last-child {
    width: 34%;
  }
  @media (max-width: 56rem) {
    section {
      flex-basis: 13rem;
    }
  }
</style>
