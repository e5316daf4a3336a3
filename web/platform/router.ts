// The views, addressed by the URL's hash: #view, #view/detail, or #view/detail?name=value.
import { createStore, useStore } from 'zustand';
import type { z } from 'zod';
import { KeyError } from '../../sim/base/input-error.ts';
import { validate } from '../../sim/base/validate.ts';
import { EMBEDDED } from './embedding.ts';
import { keptOverReload } from './kept.ts';

export type AddressParams = Readonly<Partial<Record<string, string>>>;
/** An undefined value removes its parameter. */
type NewParams = Readonly<Record<string, string | number | undefined>>;

/** Anyone can write an address, so a view reads it through `parseAddress`. */
export interface PageAddress {
  view: string;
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

export function addressOf(view: string, detail?: string, { run, ...params }: NewParams = {}): string {
  const given = Object.entries({ ...params, run }).filter(([, value]) => value !== undefined);
  const query = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return `#${view}${detail ? `/${encodeURIComponent(detail)}` : ''}${query && `?${query}`}`;
}

function placeOf(address: string): PageAddress {
  const [, id = 'lab', detail = '', query] = /^#?([^/?]+)?(?:\/([^?]*))?\??(.*)$/.exec(address)!;
  return {
    view: id,
    // Unlike decodeURIComponent, this does not throw at a stray percent sign.
    detail: new URLSearchParams(`detail=${detail}`).get('detail') || undefined,
    params: Object.fromEntries(new URLSearchParams(query)),
  };
}

export const place = createStore(() => placeOf(location.hash));

export const usePlace = (): PageAddress => useStore(place);

/**
 * Reads an address with a view's schema, whose keys are `detail` and the names of its parameters. A part that the
 * schema refuses takes its default. `error` then describes the first such part, and `usable` is the address without them.
 */
export function parseAddress<Address>(
  schema: z.ZodType<Address>,
  { detail, params }: Omit<PageAddress, 'view'>,
): { address: Address; error?: string; usable: Omit<PageAddress, 'view'> } {
  const given: AddressParams = { ...params, detail };
  try {
    return { address: validate(schema, given), usable: { detail, params } };
  } catch (error) {
    if (!(error instanceof KeyError)) throw error;
    const key = String(error.path[0] ?? 'detail');
    if (given[key] === undefined) throw error;
    const { detail: usableDetail, ...usableParams } = { ...given, [key]: undefined };
    return {
      ...parseAddress(schema, { detail: usableDetail, params: usableParams }),
      error: `Part of this link was ignored: ${key === 'detail' ? error.fault : error.message}`,
    };
  }
}

/** The latest address of each view and detail in this tab, oldest first. */
let visited: PageAddress[] = keptOverReload('visited', () => visited) ?? [];

function remember(now: PageAddress): void {
  visited = [...visited.filter(({ view, detail }) => view !== now.view || detail !== now.detail), now];
}

/** Where a view was left, without the parameters that belong to the page. */
export function lastAddress(
  view: string,
  hasDetail: (detail?: string) => boolean = () => true,
): PageAddress | undefined {
  const { run } = place.getState().params;
  // A `message` is one of the Lab's run, and means nothing once that run has changed.
  const last = visited
    .filter(({ params }) => params.message === undefined || params.run === run)
    .findLast((one) => one.view === view && hasDetail(one.detail));
  const own = Object.entries(last?.params ?? {}).filter(([name]) => ![...KEPT, 'present'].includes(name));
  return last && { ...last, params: Object.fromEntries(own) };
}

type How = 'push' | 'replace';

/** A frame shares its history with its host, so an embedded view keeps its address only in `place`. */
function record(address: string, how: How): void {
  if (!EMBEDDED) history[`${how}State`](VISITED, '', address);
}

/** Goes to a view. Of the current parameters, only those in `KEPT` carry over. */
export function go(view: string, detail?: string, params: NewParams = {}, how: How = 'push'): void {
  const kept = Object.fromEntries(KEPT.map((name) => [name, place.getState().params[name]]));
  const address = addressOf(view, detail, { ...kept, ...params });
  if (address !== location.hash || how === 'replace') record(address, how);
  place.setState(placeOf(address));
}

/** Safari refuses more than 100 changes of address in 10 s, so this is not for every tick of a slider. */
export function setParams(params: NewParams, how: How = 'replace'): void {
  const now = place.getState();
  go(now.view, now.detail, { ...now.params, ...params }, how);
}

/**
 * Records a change that was made at `earlier` and finished only after the user had left for another view. Back then
 * returns to `earlier` with the change made.
 */
export function setParamsSince(earlier: PageAddress, params: NewParams): void {
  record(addressOf(earlier.view, earlier.detail, { ...earlier.params, ...params }), 'replace');
  setParams(params, 'push');
}

export function showView(view: string): void {
  if (view !== place.getState().view) go(view);
}

/** The parameters with which this page of a view was left. */
export const lastParams = (view: string, detail: string): AddressParams | undefined =>
  lastAddress(view, (one) => one === detail)?.params;

remember(place.getState());
place.subscribe(remember);
history.replaceState(VISITED, '');
addEventListener('popstate', () => {
  const next = placeOf(location.hash);
  // A link to a lesson does not take over the step and the run of the one before it.
  const fresh = next.params.lesson === undefined ? {} : { slide: undefined, run: undefined };
  if (history.state === VISITED) place.setState(next);
  else go(next.view, next.detail, { ...fresh, ...next.params }, 'replace');
});
