// With the parameter `embed`, the page is a frame in somebody else's page, such as a deck of slides. It then stores
// nothing, never changes its address, and leaves the keyboard to its host.
import { createStore } from 'zustand';

const embedParameter = () => new URLSearchParams(location.hash.replace(/^[^?]*/, '')).get('embed');

/** The value of the parameter, which may name a theme. */
export const EMBED = embedParameter();
export const EMBEDDED = EMBED !== null;

export const EMBEDDABLE_VIEWS = ['lab', 'inside', 'attacks'];

/** An embedded page reads its address only as it loads, so a new address for one loads the page again. */
export function reloadIfEmbedded(): void {
  if (EMBEDDED || embedParameter() !== null) location.reload();
}

/** Whether any part of the frame is on the screen. */
export const inSight = createStore(() => false);

/** Keys go to the frame that has the focus. Someone who uses the pointer here expects the host's keys to work next. */
function returnFocusToHost(): void {
  let byPointer = false;
  const giveBack = () => {
    if (byPointer && !document.querySelector('dialog[open]')) parent.focus();
  };
  const listen = <Type extends keyof WindowEventMap>(
    type: Type,
    act: (event: WindowEventMap[Type]) => void,
  ) => addEventListener(type, (event) => setTimeout(() => act(event)), { capture: true });
  addEventListener('pointerdown', () => (byPointer = true));
  addEventListener('blur', () => (byPointer = false));
  listen('click', () => document.activeElement?.matches('select, input:not([type])') || giveBack());
  listen('change', ({ target }) => (target as Element).matches('input:not([type])') || giveBack());
  listen('keydown', ({ key }) => {
    if (key === 'Tab') byPointer = false;
    else if (/^(Enter|Escape|Page)/.test(key)) giveBack();
  });
}

/** Calls `start` when the frame is first seen, so that a deck's hidden frames compute nothing. */
export function startEmbedded(start: () => void): void {
  document.documentElement.toggleAttribute('data-embed', true);
  returnFocusToHost();
  const stop = inSight.subscribe(() => {
    stop();
    start();
  });
  const observer = new IntersectionObserver((entries) => inSight.setState(entries.at(-1)!.isIntersecting));
  observer.observe(document.documentElement);
}
