// What both ends of a stream agree on: the bytes of authenticators and announcements, and the first keys.
//     authenticator  u16 stream ‖ u32 tree ‖ proof
//     announcement   u16 stream ‖ u32 tree ‖ u8 shape ‖ u48 expiry ‖ public key ‖ signature
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { readUint, uintBytes, type Bytes } from '../bytes.ts';
import type { Context, Format, Verdict } from '../protocol.ts';
import { operation, times } from '../work.ts';
import { BASES, type Base } from './base.ts';
import {
  ADDRESS_BYTES,
  addressed,
  OFFSET_BYTES,
  type Announcement,
  type Place,
  type Series,
} from './series.ts';

const KEY_AT = ADDRESS_BYTES + 1 + 6;

export type Link = ReturnType<typeof linkOf>;

export function linkOf(series: Series, chosenBase: Base, { keys, stream, streamId, startMs }: Context) {
  const base = BASES[chosenBase].signer(keys);
  const statementBytes = KEY_AT + series.publicKeyBytes;
  const widestSpan = series.span(stream.maxPayloadBytes);
  // The stream's name stands for its static fields. Both ends know it, so it is signed but not sent.
  const staticFields = utf8ToBytes(stream.name);

  const authenticator: Format<Place> = {
    size: ({ offset, span = widestSpan }) => ADDRESS_BYTES + series.proofBytes(offset, span),
    seal: ({ tree, offset }, payload) => addressed(streamId, tree, series.prove(keys, tree, offset, payload)),
    parse: (bytes) =>
      bytes.length < ADDRESS_BYTES + OFFSET_BYTES
        ? undefined
        : {
            streamId: readUint(bytes, 0, 2),
            tree: readUint(bytes, 2, 4),
            offset: readUint(bytes, ADDRESS_BYTES, OFFSET_BYTES),
          },
  };

  const control: Format<Announcement> = {
    size: () => statementBytes + base.size,
    seal({ tree, expiresMs }) {
      const statement = concatBytes(
        uintBytes(streamId, 2),
        uintBytes(tree, 4),
        uintBytes(series.shape, 1),
        uintBytes(expiresMs, 6),
        series.publicKey(keys, tree),
      );
      return concatBytes(statement, base.sign(concatBytes(statement, staticFields), tree));
    },
    parse: (bytes) =>
      bytes.length === statementBytes + base.size
        ? {
            streamId: readUint(bytes, 0, 2),
            tree: readUint(bytes, 2, 4),
            expiresMs: readUint(bytes, ADDRESS_BYTES + 1, 6),
          }
        : undefined,
  };

  const keySignWork = base.signWork(statementBytes + staticFields.length);

  return {
    authenticator,
    control,
    keySignWork,
    keyCheckWork: base.verifyWork(statementBytes + staticFields.length),
    setupWork: operation('key.setup', {}, [times(series.build.count, series.build.unit), keySignWork]),
    /** The slots that must be left for any message to fit. */
    neededSlots: widestSpan + (series.overlap ?? 0),
    /** The keys that both ends know at time zero. */
    firstKeys: (): Announcement[] =>
      Array.from({ length: series.reserve }, (_, tree) => ({
        streamId,
        tree,
        expiresMs: startMs + series.calendar.expiry(tree, 0, tree),
      })),
    announcedKey: (announcement: Bytes): Bytes => announcement.slice(KEY_AT, statementBytes),
    checkAnnouncement: (bytes: Bytes): Verdict =>
      base.verify(
        concatBytes(bytes.subarray(0, statementBytes), staticFields),
        bytes.subarray(statementBytes),
        0,
      ),
  };
}
