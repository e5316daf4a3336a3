// What both ends of a stream agree on: the bytes of authenticators and announcements, and the first keys.
//     authenticator  u16 stream ‖ u8 form ‖ u24 tree ‖ proof
//     announcement   u16 stream ‖ u32 tree ‖ u8 shape ‖ u48 expiry ‖ public key ‖ template hashes ‖ signature
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { readUint, uintBytes, type Bytes } from '../../base/bytes.ts';
import { MOST_TEMPLATES } from '../coverage/layout.ts';
import type { Context, AuthenticatorFormat, VerifyStatus } from '../protocol.ts';
import { signatureNamed } from '../schemes/common/named-signature.ts';
import { DIGEST_BYTES } from '../schemes/hashing/values.ts';
import { operation, times } from '../work.ts';
import {
  ADDRESS_BYTES,
  addressed,
  limitAnnouncement,
  OFFSET_BYTES,
  type KeyAnnouncement,
  type ProofPosition,
  type KeySeries,
} from './series.ts';

const EXPIRY_AT = 2 + 4 + 1;
const KEY_AT = EXPIRY_AT + 6;

export type WireFormat = ReturnType<typeof wireFormatOf>;

export function wireFormatOf(
  series: KeySeries,
  chosenBase: string,
  { keys, stream, streamId, startMs }: Context,
) {
  const { forms } = series;
  const { layout } = forms;
  const base = signatureNamed(chosenBase).signer(keys);
  const templatesAt = KEY_AT + series.publicKeyBytes;
  const mostTemplates = layout ? MOST_TEMPLATES : 0;
  limitAnnouncement(templatesAt + DIGEST_BYTES * mostTemplates + base.size);
  const usualSpan = series.span(forms.usualBits);
  // Both ends know the stream's name and its static fields, so they are signed but not sent.
  const implied = concatBytes(utf8ToBytes(stream.name), forms.staticFields);

  const authenticator: AuthenticatorFormat<ProofPosition> = {
    size: ({ offset, span = usualSpan }) => ADDRESS_BYTES + series.proofBytes(offset, span),
    seal: (position, payload) =>
      addressed(
        position,
        series.prove(keys, position.tree, position.offset, forms.messageOf(payload, position.template)),
      ),
    parse(bytes) {
      const form = readUint(bytes, 2, 1);
      if (bytes.length < ADDRESS_BYTES + OFFSET_BYTES || form > mostTemplates) return undefined;
      return {
        streamId: readUint(bytes, 0, 2),
        tree: readUint(bytes, 3, 3),
        offset: readUint(bytes, ADDRESS_BYTES, OFFSET_BYTES),
        ...(form > 0 && { template: form - 1 }),
      };
    },
    isShort: forms.hasForms ? ({ template }) => template !== undefined : undefined,
  };

  const control: AuthenticatorFormat<KeyAnnouncement> = {
    size: ({ templates }) => templatesAt + DIGEST_BYTES * templates.length + base.size,
    seal({ tree, expiresMs, templates }) {
      const statement = concatBytes(
        uintBytes(streamId, 2),
        uintBytes(tree, 4),
        uintBytes(series.shape, 1),
        uintBytes(expiresMs, 6),
        series.publicKey(keys, tree),
        ...templates.map((hash) => hexToBytes(hash)),
      );
      // The serial number picks ECDSA's nonce, so each version of an announcement must have its own.
      const serial = tree * (mostTemplates + 1) + templates.length;
      return concatBytes(statement, base.sign(concatBytes(statement, implied), serial));
    },
    parse(bytes) {
      const count = (bytes.length - templatesAt - base.size) / DIGEST_BYTES;
      if (!Number.isInteger(count) || count < 0 || count > mostTemplates) return undefined;
      const hashAt = (at: number) => bytesToHex(bytes.subarray(at, at + DIGEST_BYTES));
      return {
        streamId: readUint(bytes, 0, 2),
        tree: readUint(bytes, 2, 4),
        expiresMs: readUint(bytes, EXPIRY_AT, 6),
        templates: Array.from({ length: count }, (_, i) => hashAt(templatesAt + DIGEST_BYTES * i)),
      };
    },
  };

  // An announcement's signature is charged as if its list of templates were full.
  const signedBytes = templatesAt + DIGEST_BYTES * mostTemplates + implied.length;
  const keySignWork = base.signWork(signedBytes);

  return {
    authenticator,
    control,
    keySignWork,
    keyCheckWork: base.verifyWork(signedBytes),
    setupWork: operation('key.setup', {}, [times(series.build.count, series.build.unit), keySignWork]),
    /** The keys that the sender has at time zero. */
    firstKeys: (): KeyAnnouncement[] =>
      Array.from({ length: series.reserve }, (_, tree) => ({
        streamId,
        tree,
        expiresMs: startMs + series.calendar.expiry(tree, 0, tree),
        templates: layout?.upcoming(layout.first, 0) ?? [],
      })),
    announcedKey: (announcement: Bytes): Bytes => announcement.slice(KEY_AT, templatesAt),
    checkAnnouncement: (bytes: Bytes): VerifyStatus =>
      base.verify(concatBytes(bytes.subarray(0, -base.size), implied), bytes.subarray(-base.size), 0),
  };
}
