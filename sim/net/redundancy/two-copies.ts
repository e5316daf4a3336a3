// What PRP and HSR (IEC 62439-3) share: each frame goes out twice, and a receiver keeps the first copy that it gets.
import type { Scheduler } from '../../engine/clock.ts';
import { SHORTEST_FRAME_BYTES } from '../ethernet/ethernet.ts';
import type { LanLink, LanModel, LinkEvent, LinkHooks, LinkState } from '../link.ts';

/** The size of PRP's trailer, and of HSR's tag. */
const TAG_BYTES = 6;

/** Added to the seed of the second path, so that the two do not lose the same frames. */
const SECOND_SEED = 0x9e3779b9;

/** The two copies of a frame share this record, which stands for their source and sequence number. */
interface Pair<Payload> {
  payload: Payload;
  /** By host: true once a copy has arrived, and false if the only one that has ended so far was lost. */
  arrived: (boolean | undefined)[];
}

interface PathEvent {
  type: 'link-path';
  path: number;
  event: LinkEvent;
}

const tagged = (bytes: number) => Math.max(SHORTEST_FRAME_BYTES, bytes) + TAG_BYTES;

function firstCopies<Payload>(hooks: LinkHooks<Payload>): LinkHooks<Pair<Payload>> {
  const { transmitted } = hooks;
  return {
    received(node, from, { payload, arrived }) {
      if (arrived[node]) return;
      arrived[node] = true;
      hooks.received(node, from, payload);
    },
    lost(from, to, { payload, arrived }, cause) {
      const lostTwice = to.filter((node) => arrived[node] === false);
      for (const node of to) arrived[node] ??= false;
      if (lostTwice.length > 0) hooks.lost(from, lostTwice, payload, cause);
    },
    transmitted: transmitted && ((frame) => transmitted({ ...frame, payload: frame.payload!.payload })),
  };
}

/** The two paths share no port. */
export function twoCopies(paths: LanModel[]): LanModel {
  return {
    backgroundPerS: paths[0]!.backgroundPerS + paths[1]!.backgroundPerS,
    newState: (seed) => paths.map((model, path) => model.newState(seed + path * SECOND_SEED)),
    open<Payload>(
      state: LinkState[],
      clock: Scheduler<PathEvent>,
      hooks: LinkHooks<Payload>,
    ): LanLink<Payload> {
      const links = paths.map((model, path) => {
        const ownClock: Scheduler<LinkEvent> = {
          get now() {
            return clock.now;
          },
          at: (time, event) => clock.at(time, { type: 'link-path', path, event }),
        };
        return model.open(state[path]!, ownClock, firstCopies(hooks));
      });
      return {
        send(from, group, bytes, priority, payload) {
          const pair = { payload, arrived: [] };
          for (const link of links) link.send(from, group, tagged(bytes), priority, pair);
        },
        cost: (bytes) => links[0]!.cost(tagged(bytes)),
        handle: ({ path, event }: PathEvent) => links[path]!.handle(event),
        portUse: () => links.flatMap((link) => link.portUse()),
      };
    },
  };
}
