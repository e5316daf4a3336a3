// The views, addressed by the URL's hash: #view, #view/detail, or #view/detail?name=value.
import { createStore, useStore } from 'zustand';

export const VIEWS = ['Lab', 'Inside', 'Attacks', 'Explore', 'Bench', 'Papers', 'Lessons'].map((name) => ({
  id: name.toLowerCase() as View,
  name,
}));
export type View = 'lab' | 'inside' | 'attacks' | 'explore' | 'bench' | 'papers' | 'lessons';

export type AddressParams = Readonly<Partial<Record<string, string>>>;
/** An undefined value removes its parameter. */
type NewParams = Readonly<Record<string, string | number | undefined>>;

/** Anyone can write an address, so a view checks its detail and parameters before it uses them. */
export interface PageAddress {
  view: View;
  detail?: string;
  params: AddressParams;
}

/**
 * These belong to the page and stay when the view changes: the lesson, its step, and the Lab's run. The run
 * comes last in an address, so that its checksum notices when a link has been cut off.
 */
const KEPT = ['lesson', 'slide', 'run'];

/** Marks the history entries that already have the kept parameters that they should. */
const VISITED = 'visited';

export function addressOf(view: View, detail?: string, { run, ...params }: NewParams = {}): string {
  const given = Object.entries({ ...params, run }).filter(([, value]) => value !== undefined);
  const query = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return `#${view}${detail ? `/${encodeURIComponent(detail)}` : ''}${query && `?${query}`}`;
}

function placeOf(address: string): PageAddress {
  const [, id, detail = '', query] = /^#?([^/?]*)(?:\/([^?]*))?\??(.*)$/.exec(address)!;
  return {
    view: VIEWS.find((view) => view.id === id)?.id ?? 'lab',
    // Unlike decodeURIComponent, this does not throw at a stray percent sign.
    detail: new URLSearchParams(`detail=${detail}`).get('detail') || undefined,
    params: Object.fromEntries(new URLSearchParams(query)),
  };
}

export const place = createStore(() => placeOf(location.hash));

export const usePlace = (): PageAddress => useStore(place);

export const viewDetail = (): string | undefined => place.getState().detail;

type How = 'push' | 'replace';

/** Goes to a view. Of the parameters so far only the kept ones stay. */
export function go(view: View, detail?: string, params: NewParams = {}, how: How = 'push'): void {
  const kept = Object.fromEntries(KEPT.map((name) => [name, place.getState().params[name]]));
  const address = addressOf(view, detail, { ...kept, ...params });
  if (address !== location.hash || how === 'replace') history[`${how}State`](VISITED, '', address);
  place.setState(placeOf(address));
}

/** Safari refuses more than 100 changes of address in 10 s, so this is not for every tick of a slider. */
export function setParams(params: NewParams, how: How = 'replace'): void {
  const now = place.getState();
  go(now.view, now.detail, { ...now.params, ...params }, how);
}

export function showView(view: View): void {
  if (view !== place.getState().view) go(view);
}

history.replaceState(VISITED, '');
addEventListener('popstate', () => {
  const next = placeOf(location.hash);
  // A link to a lesson does not take over the step and the run of the one before it.
  const fresh = next.params.lesson === undefined ? {} : { slide: undefined, run: undefined };
  if (history.state === VISITED) place.setState(next);
  else go(next.view, next.detail, { ...fresh, ...next.params }, 'replace');
});
