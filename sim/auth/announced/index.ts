// Builds the protocol and the traits of a scheme that announces a series of keys.
import type { Context, Protocol, Stream } from '../protocol.ts';
import type { Anatomy } from '../scheme.ts';
import { signatureNamed } from '../schemes/common/named-signature.ts';
import { brokenBy, PLAIN, type Traits } from '../traits.ts';
import { times } from '../work.ts';
import { BUILT_ON_BASE } from './params.ts';
import { wireFormatOf } from './wire-format.ts';
import { announcedReceiver } from './receiver.ts';
import { announcingSender, REPEAT_NS } from './sender.ts';
import { ADDRESS_BYTES, OFFSET_BYTES, type AnnouncedKeys, type KeySeries } from './series.ts';

/** The length of the header at the start of every authenticator. */
export const HEADER_BYTES = ADDRESS_BYTES + OFFSET_BYTES;

/** An estimate of the heap that the state of a sender or a receiver takes. */
const STATE_BYTES = { fixed: 500, perKey: 150 };

export const headerParts = (key: string, offset: string): Anatomy['parts'] => [
  { name: 'stream', bytes: 2, meaning: 'Which stream this is.' },
  { name: 'form', bytes: 1, meaning: 'In the short form, the number of its template, from 1. Otherwise 0.' },
  { name: key, bytes: 3, meaning: `Which signed ${key} to check it against.` },
  { name: 'offset', bytes: OFFSET_BYTES, meaning: offset },
];

/** New keys must be sent, they expire by the clock, and a message cannot be verified without its key. */
const ANNOUNCED = { ...PLAIN, lastingKey: 'partly', clockFree: 'partly', lossTolerant: 'partly' } as const;

/** `strength` gives the security of the series' own proofs. The base signature's counts if it is lower. */
export function announced<Params extends AnnouncedKeys>(
  seriesOf: (params: Params, stream: Stream) => KeySeries,
  strength: (params: Params) => Pick<Traits, 'securityBits'> & Partial<Traits>,
) {
  return {
    ...BUILT_ON_BASE,
    open(params: Params, context: Context): Protocol {
      const series = seriesOf(params, context.stream);
      series.validate();
      const wire = wireFormatOf(series, params.base, context);
      const { coveredBits, layout, usualBits, longestBits } = series.forms;
      const otherBits = layout ? [longestBits] : [];
      const expiries = Math.floor(context.endNs / 1e6 / series.calendar.lifeMs);
      const repeats = context.stream.amongStrangers ? context.endNs / REPEAT_NS : 0;
      const announcing = (count: number) => [times(count, wire.keySignWork), times(count, wire.keyCheckWork)];
      const makingKeys = (count: number) => [
        times(count * series.build.count, series.build.unit),
        ...announcing(count * params.announcements),
      ];
      return {
        coveredBits,
        operations: {
          sender: [
            series.signWork(usualBits),
            series.build.unit,
            wire.keySignWork,
            ...otherBits.map(series.signWork),
          ],
          receiver: [series.verifyWork(usualBits), wire.keyCheckWork, ...otherBits.map(series.verifyWork)],
        },
        demands: {
          keyBytes: series.secretBytes,
          stateBytes: STATE_BYTES.fixed + STATE_BYTES.perKey * series.reserve,
          announcements: params.announcements * expiries,
          realWork: {
            once: [...makingKeys(series.reserve + expiries), ...announcing(repeats)],
            sender: [series.signWork(usualBits), ...makingKeys(series.span(usualBits) / series.slots)],
            receiver: [series.verifyWork(usualBits)],
          },
        },
        authenticator: wire.authenticator,
        control: wire.control,
        sender: announcingSender(series, wire, params, context),
        receiver: announcedReceiver(series, wire, context),
      };
    },
    publicKeyBytes: ({ base }: Params) => signatureNamed(base).traits.verifierBytes,
    traits(params: Params, stream: Stream): Traits {
      const series = seriesOf(params, stream);
      const base = signatureNamed(params.base).traits;
      const own = strength(params);
      const span = series.span(series.forms.usualBits);
      const messages = Math.max(1, Math.floor((series.slots - (series.overlap ?? 0)) / span));
      let proofBytes = 0;
      for (let i = 0; i < messages; i++) proofBytes += series.proofBytes(i * span, span);
      return {
        authenticatorBytes: ADDRESS_BYTES + Math.round(proofBytes / messages),
        signerBytes:
          base.signerBytes === null ? null : base.signerBytes + series.reserve * series.secretBytes,
        verifierBytes: base.verifierBytes + series.reserve * series.publicKeyBytes,
        qualities: ANNOUNCED,
        postQuantum: base.postQuantum,
        keyGroup: base.keyGroup,
        broken: brokenBy(base),
        ...own,
        securityBits: Math.min(own.securityBits, base.securityBits),
      };
    },
  };
}
