<script lang="ts">
  import { keep, recall } from './browser';
  import Check from './check/Check.svelte';
  import Learn from './learn/Learn.svelte';
  import { VIEWS, writeLink, type View } from './link';
  import { Page } from './page.svelte';
  import Icon from './parts/Icon.svelte';
  import Play from './play/Play.svelte';
  import { capitalized } from './words';

  const THEME_KEY = 'hanoi:theme';
  const COPIED_MILLISECONDS = 2500;

  const page = new Page();
  page.arrive();

  let theme = $state(recall(THEME_KEY));
  let copied = $state(false);
  /** The link, for copying by hand where the page may not do it. */
  let uncopied = $state('');

  $effect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  });

  function switchTheme(): void {
    const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    theme = isDark ? 'light' : 'dark';
    keep(THEME_KEY, theme);
  }

  function follow(event: MouseEvent, view: View): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    page.go(page.linkTo(view));
  }

  async function copyLink(): Promise<void> {
    const address = location.href.replace(/#.*/, '') + writeLink(page.linkTo(page.view));
    try {
      await navigator.clipboard.writeText(address);
      copied = true;
      setTimeout(() => (copied = false), COPIED_MILLISECONDS);
    } catch {
      uncopied = address;
    }
  }

  /** A file that is dropped anywhere is checked, or in a game opened, and never replaces the page. */
  function drop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files[0]) return;
    event.preventDefault();
    if (page.view === 'play' && files.length === 1) {
      void page.player.resume(files[0], (puzzle) => page.go({ view: 'play', puzzle }));
    } else {
      page.go(page.linkTo('check'));
      page.checker.takeFiles(files);
    }
  }

  function allowDrop(event: DragEvent): void {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  }
</script>

<svelte:window
  onhashchange={() => page.arrive()}
  onstorage={(event) => page.player.storageChanged(event.key)}
  ondragover={allowDrop}
  ondrop={drop}
/>
<svelte:head><title>{capitalized(page.view)} · Tower of Hanoi</title></svelte:head>

<div class="page column">
  <header>
    <h1>
      <svg viewBox="0 0 16 13" aria-hidden="true">
        <rect x="5" width="6" height="3.6" rx="1.8" fill="#efb557" />
        <rect x="2.5" y="4.5" width="11" height="3.6" rx="1.8" fill="#ee8793" />
        <rect y="9" width="16" height="3.6" rx="1.8" fill="#6aa9e9" />
      </svg>
      Tower of Hanoi
    </h1>
    <nav aria-label="Views">
      {#each VIEWS as view (view)}
        <a
          href={writeLink(page.linkTo(view))}
          aria-current={view === page.view && 'page'}
          onclick={(event) => follow(event, view)}
        >
          {capitalized(view)}
        </a>
      {/each}
    </nav>
    <div class="tools">
      <button class="button quiet" onclick={copyLink}>
        <Icon name={copied ? 'yes' : 'link'} /><span aria-live="polite">{copied ? 'Copied' : 'Copy link'}</span>
      </button>
      <button
        class="button quiet square"
        aria-label="Switch between light and dark"
        title="Light or dark"
        onclick={switchTheme}
      >
        <Icon name="theme" />
      </button>
    </div>
  </header>
  <main class="column">
    {#if uncopied}
      <div class="labelled">
        <input
          class="field address"
          aria-label="The link, to copy"
          readonly
          value={uncopied}
          {@attach (input) => {
            input.focus();
            input.select();
          }}
        />
        <button class="button" onclick={() => (uncopied = '')}>Done</button>
      </div>
    {/if}
    {#if page.problem}<p class="problem" role="alert">{page.problem}</p>{/if}
    {#if page.view === 'play'}
      <Play {page} />
    {:else if page.view === 'learn'}
      <Learn {page} />
    {:else}
      <Check {page} />
    {/if}
  </main>
</div>

<style>
  .page {
    max-width: 88rem;
    min-height: 100dvh;
    margin: auto;
    padding: 0.5rem 1.5rem 1rem;
  }
  main,
  .address {
    flex: 1;
  }
  header {
    display: grid;
    grid-template-columns: 1fr auto 1fr;
    align-items: center;
    border-bottom: 1px solid var(--line);
  }
  h1 {
    display: flex;
    gap: 0.55rem;
    align-items: center;
    font: 600 1.3rem var(--serif);
    white-space: nowrap;
  }
  h1 svg {
    flex: none;
    width: 1.5rem;
  }
  nav {
    display: flex;
    margin-bottom: -1px;
  }
  a {
    flex: 1;
    padding: 0.7rem 1.4rem;
    border-bottom: 2px solid transparent;
    color: var(--soft);
    font-size: 1.05rem;
    font-weight: 550;
    text-align: center;
    text-decoration: none;
    outline-offset: -4px;
  }
  a:hover {
    color: var(--ink);
  }
  a[aria-current='page'] {
    border-color: var(--accent);
    color: var(--ink);
  }
  .tools {
    display: flex;
    justify-self: end;
    color: var(--soft);
  }
  @media (max-width: 46rem) {
    .page {
      padding: 0.25rem 0.75rem 1rem;
    }
    header {
      grid-template-columns: 1fr auto;
    }
    h1 {
      font-size: 1.1rem;
    }
    nav {
      grid-area: 2 / 1 / 3 / 3;
    }
    a {
      padding: 0.5rem;
    }
    .tools .button {
      padding: 0 0.3rem;
    }
  }
</style>
