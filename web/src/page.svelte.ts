import { Checker } from './check/checker.svelte';
import { Tutor } from './learn/tutor.svelte';
import { readLink, writeLink, type Link, type View } from './link';
import { Player } from './play/player.svelte';
import { reasonOf } from './words';

/** The three views' states, which outlive their being shown, and the address that follows them. */
export class Page {
  view = $state<View>('play');
  /** Why the address could not be followed. */
  problem = $state('');
  readonly player = new Player();
  readonly tutor = new Tutor();
  readonly checker = new Checker();

  /** Shows what the address says. Without a link, that is the game played last. */
  arrive(): void {
    try {
      this.#show(location.hash.length > 1 ? readLink(location.hash) : this.linkTo('play'));
      this.note();
    } catch (error) {
      this.problem = `This link cannot be opened: ${reasonOf(error)}.`;
    }
  }

  /** Goes somewhere new, from where Back returns. */
  go(link: Link): void {
    this.note();
    this.#show(link);
    this.#write('pushState');
  }

  /** Brings the address up to date with a small change. A damaged link stays, so that it can be mended. */
  note(): void {
    if (!this.problem) this.#write('replaceState');
  }

  linkTo(view: View): Link {
    if (view === 'play') return { view, puzzle: this.player.puzzle };
    return view === 'learn' ? { view, topic: this.tutor.topic } : { view, options: this.checker.options };
  }

  #show(link: Link): void {
    if (link.view === 'play') this.player.open(link.puzzle);
    else if (link.view === 'learn') this.tutor.open(link.topic);
    else this.checker.open(link.options);
    this.view = link.view;
    this.problem = '';
  }

  #write(how: 'pushState' | 'replaceState'): void {
    const hash = writeLink(this.linkTo(this.view));
    try {
      if (hash !== location.hash) history[how](null, '', hash);
    } catch {
      // A frame without an address of its own has no history to write to.
    }
  }
}
