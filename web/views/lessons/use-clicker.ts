// A presenter's clicker sends PageDown and PageUp, and has no key with which to close a dialog.
import { useEffect, useEffectEvent } from 'react';
import { useKey } from '../../ui/keys.ts';

const STEPS: Partial<Record<string, number>> = { PageDown: 1, PageUp: -1 };

/** An open dialog closes with the step, unless someone is writing in it. */
export function useClicker(step: (by: number) => void): void {
  useKey('PageDown', 'Next step of the lesson', () => step(1));
  useKey('PageUp', 'Previous step of the lesson', () => step(-1));
  const overDialog = useEffectEvent((event: KeyboardEvent) => {
    const by = STEPS[event.key];
    const dialog = document.querySelector<HTMLDialogElement>('dialog[open]');
    if (!by || !dialog || dialog.matches('[data-unsaved], :has(textarea, [contenteditable])')) return;
    event.preventDefault();
    dialog.close();
    step(by);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => overDialog(event);
    addEventListener('keydown', listener, true);
    return () => removeEventListener('keydown', listener, true);
  }, []);
}
