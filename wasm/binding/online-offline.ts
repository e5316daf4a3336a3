import type { OnlineOffline } from '../rival-types.ts';
import { each, type CallFrame } from './frame.ts';

export function bindOnlineOffline(frame: CallFrame): OnlineOffline {
  const c = frame.exports;
  return {
    table: (key) =>
      frame.result(c.sg_switch_table_bytes(key.n.length), (out) =>
        c.sg_switch_table(out, frame.input(key.prepared)),
      ),
    trapdoor: (key) =>
      frame.result(key.publicKey.n.length, (out) => c.sg_switch_trapdoor(out, frame.input(key.prepared))),
    tokens: (key, seeds) =>
      frame.results(each(seeds, 2 * key.publicKey.n.length), (out) =>
        c.sg_switch_tokens(out, frame.input(key.prepared), frame.inputs(seeds), seeds.length),
      ),
    sign: (trapdoor, items) =>
      frame.results(each(items, 2 * trapdoor.length), (out) =>
        c.sg_switch_sign(
          out,
          frame.input(trapdoor),
          frame.records(items, ['token', 'message']),
          items.length,
        ),
      ),
    verify: (key, table, items) =>
      frame.checks(items, (out) => {
        const structs = frame.records(items, ['message', 'signature']);
        return c.sg_switch_verify(out, frame.input(key.prepared), frame.input(table), structs, items.length);
      }),
  };
}
