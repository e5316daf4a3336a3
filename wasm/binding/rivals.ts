import type { Bytes } from '../common-types.ts';
import type {
  Condensed,
  Dsa,
  DsaPublicKey,
  OnlineOffline,
  Rivals,
  Sequential,
  SequentialDesign,
  SequentialPath,
} from '../rival-types.ts';
import { each, u32, type Frame } from './frame.ts';
import type { RivalExports } from './rival-exports.ts';

/** In the order of the header's sg_sequential_design. */
const DESIGNS: readonly SequentialDesign[] = ['neven', 'lmrs', 'lmrs-long'];

function bindSequential(frame: Frame, c: RivalExports): Sequential {
  const idOf = (design: SequentialDesign) => u32(DESIGNS.indexOf(design), 'the design’s number');
  const pathFields = ({ hops, signature }: SequentialPath) => [
    frame.structs(hops, ({ key, message }) => [...frame.span(key.prepared), ...frame.span(message)]),
    hops.length,
    ...frame.span(signature),
  ];
  return {
    extend: (design, key, before, message) =>
      frame.result(
        c.sg_sequential_bytes(idOf(design), key.publicKey.n.length, before.hops.length + 1),
        (out) =>
          c.sg_sequential_extend(
            out,
            idOf(design),
            frame.input(key.prepared),
            frame.words(pathFields(before)),
            frame.input(message),
          ),
      ),
    verify: (design, items) =>
      frame.checks(items, (out) =>
        c.sg_sequential_verify(out, idOf(design), frame.structs(items, pathFields), items.length),
      ),
  };
}

const bindCondensed = (frame: Frame, c: RivalExports): Condensed => ({
  combine: (key, signatures) =>
    frame.result(key.n.length, (out) =>
      c.sg_condensed_combine(out, frame.input(key.prepared), frame.inputs(signatures), signatures.length),
    ),
  verify: (key, messages, signature) =>
    frame.checks([signature], (out) =>
      c.sg_condensed_verify(
        out,
        frame.input(key.prepared),
        frame.input(signature),
        frame.inputs(messages),
        messages.length,
      ),
    )[0]!,
});

const bindOnlineOffline = (frame: Frame, c: RivalExports): OnlineOffline => ({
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
      c.sg_switch_sign(out, frame.input(trapdoor), frame.records(items, ['token', 'message']), items.length),
    ),
  verify: (key, table, items) =>
    frame.checks(items, (out) => {
      const structs = frame.records(items, ['message', 'signature']);
      return c.sg_switch_verify(out, frame.input(key.prepared), frame.input(table), structs, items.length);
    }),
});

/** `group` is one of the header's sg_group_id. */
function bindDsa(frame: Frame, c: RivalExports, group: number): Dsa {
  const scalarBytes = c.sg_dsa_scalar_bytes(group);

  function publicKey(point: Bytes): DsaPublicKey {
    const prepared = frame.result(c.sg_dsa_public_key_bytes(group), (out) =>
      c.sg_dsa_public_key(out, group, frame.input(point)),
    );
    return { point: new Uint8Array(point), prepared };
  }

  return {
    publicKey,
    generate(seed) {
      const [d, point] = frame.outputs([scalarBytes, c.sg_dsa_element_bytes(group)], (dOut, pointOut) =>
        c.sg_dsa_generate(dOut, pointOut, group, frame.input(seed)),
      );
      return { d, publicKey: publicKey(point) };
    },
    tokens: (seeds) =>
      frame.results(each(seeds, 2 * scalarBytes), (out) =>
        c.sg_dsa_tokens(out, group, frame.inputs(seeds), seeds.length),
      ),
    sign: (key, items) =>
      frame.results(each(items, 2 * scalarBytes), (out) =>
        c.sg_dsa_sign(
          out,
          group,
          frame.input(key.d),
          frame.records(items, ['token', 'message']),
          items.length,
        ),
      ),
    verify: (key, items) =>
      frame.checks(items, (out) => {
        const structs = frame.records(items, ['message', 'signature']);
        return c.sg_dsa_verify(out, group, frame.input(key.prepared), structs, items.length);
      }),
  };
}

export function bindRivals(frame: Frame): Rivals {
  const c = frame.exports as unknown as RivalExports;
  return {
    sequential: bindSequential(frame, c),
    condensed: bindCondensed(frame, c),
    onlineOffline: bindOnlineOffline(frame, c),
    dsa: {
      secp160r1: bindDsa(frame, c, 0),
      sect113r1: bindDsa(frame, c, 1),
      sect131r1: bindDsa(frame, c, 2),
      sect163r2: bindDsa(frame, c, 3),
      sect163k1: bindDsa(frame, c, 4),
      sect193r1: bindDsa(frame, c, 5),
      sect233r1: bindDsa(frame, c, 6),
      'dsa-3072': bindDsa(frame, c, 7),
    },
  };
}
