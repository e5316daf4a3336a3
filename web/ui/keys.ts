// Keys that work anywhere on the page. The ? key lists those that are in use.
import { useEffect, useEffectEvent } from 'react';
import { createStore } from 'zustand';
import { EMBEDDED } from '../platform/embedding.ts';
import { preferences } from '../platform/preferences.ts';

interface Binding {
  /** The name that `KeyboardEvent.key` gives it, with letters in lower case. */
  key: string;
  description: string;
  act: () => void;
}

export const bindings = createStore<readonly Binding[]>(() => []);

/** Whether the focused control has its own use for the key. A presenter's clicker sends PageUp and PageDown. */
function isTaken(key: string, target: Element): boolean {
  if (target.closest('dialog, textarea, [contenteditable]')) return true;
  if (key.startsWith('Page')) return false;
  if (target.matches('[type=range], [type=radio], [role=slider]')) return /^(Arrow|Home|End)/.test(key);
  if (target.matches('button, summary, a, [type=checkbox]')) return key === ' ' || key === 'Enter';
  return target.matches('input, select');
}

addEventListener('keydown', (event) => {
  const { ctrlKey, metaKey, altKey, defaultPrevented, target } = event;
  // A browser's autofill sends this event without a key.
  if (ctrlKey || metaKey || altKey || defaultPrevented || !event.key) return;
  const character = event.key.length === 1;
  const key = character ? event.key.toLowerCase() : event.key;
  if (
    (character && !preferences.getState().characterKeys) ||
    (target instanceof Element && isTaken(key, target))
  )
    return;
  const binding = bindings.getState().findLast((one) => one.key === key);
  if (!binding) return;
  event.preventDefault();
  binding.act();
});

/** Binds a key while the component is shown and `enabled`. If a key is bound twice, the later binding wins. */
export function useKey(key: string, description: string, action: () => void, enabled = true): void {
  const act = useEffectEvent(action);
  useEffect(() => {
    if (!enabled || EMBEDDED) return;
    const binding = { key, description, act: () => act() };
    bindings.setState((all) => [...all, binding], true);
    return () => bindings.setState((all) => all.filter((one) => one !== binding), true);
  }, [key, description, enabled]);
}
