// The service worker, which keeps the whole site for use offline. A newer release is fetched in the background
// and then waits, since an open page still needs the files of its own release.
import { createStore } from 'zustand';

/** `refused` is true if the browser gave up saving the site, as it does when its storage is full. */
export const offline = createStore<{ ready?: boolean; refused?: boolean; update?: ServiceWorker }>(
  () => ({}),
);

/** Every open page of this site holds this lock, so that they can be counted. */
const LOCK = new URL('.', location.href).href;

function watch(registration: ServiceWorkerRegistration): void {
  const update = () => {
    const { active, waiting, installing } = registration;
    offline.setState({
      ready: active !== null,
      refused: !(active ?? waiting ?? installing),
      update: (active && waiting) ?? undefined,
    });
    // A worker that fails changes its state before the registration drops it, so the check waits a moment.
    installing?.addEventListener('statechange', () => setTimeout(update), { once: true });
    waiting?.addEventListener('statechange', () => setTimeout(update), { once: true });
  };
  registration.addEventListener('updatefound', update);
  update();
}

/** Caching starts once `quiet` has resolved. */
export async function keepOffline(quiet: Promise<void>): Promise<void> {
  try {
    const held = navigator.locks.request(LOCK, { mode: 'shared' }, () => new Promise(() => undefined));
    await Promise.race([held, quiet]);
    watch(await navigator.serviceWorker.register('sw.js'));
  } catch {
    // Plain HTTP and some private windows allow no service worker. The page then needs the network.
  }
}

/** Reloads into the newer release. Returns false, and does nothing, if that would break another open page. */
export async function applyUpdate(update: ServiceWorker): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  if (held.filter(({ name }) => name === LOCK).length > 1) return false;
  update.addEventListener('statechange', () => update.state === 'activated' && location.reload());
  update.postMessage({ type: 'SKIP_WAITING' });
  return true;
}
