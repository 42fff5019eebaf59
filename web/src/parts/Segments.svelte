<!-- One choice among a few, all in sight. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    choices: Record<Value, string>;
    value: Value;
    onchange: (value: Value) => void;
  }
  const { label, choices, value, onchange }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each Object.keys(choices) as Value[] as choice (choice)}
    <label>
      <input type="radio" {name} checked={choice === value} onchange={() => onchange(choice)} />
      {choices[choice]}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    padding: 0.19rem;
    border-radius: 0.65rem;
    background: var(--well);
  }
  label {
    flex: 1 1 auto;
    position: relative;
    display: grid;
    min-height: calc(var(--control) - 0.38rem);
    padding: 0 0.8rem;
    border: 1px solid transparent;
    border-radius: 0.5rem;
    color: var(--soft);
    font-weight: 500;
    white-space: nowrap;
    place-items: center;
  }
  label:has(:checked) {
    border-color: var(--edge);
    background: var(--card);
    color: var(--ink);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
  @media (forced-colors: active) {
    label:has(:checked) {
      text-decoration: underline;
    }
  }
</style>
