// Tables V and VI: bytes sent and stored.
import { fieldsFor } from '../../../auth/schemes/ra/fields.ts';
import { number } from '../../../base/wording.ts';
import { plusMinus, WHERE, type Claim, type Section } from '../paper.ts';
import { alone, bytesWithout, type LaneConfig, type ExperimentResult } from '../experiment.ts';
import { COMMANDS, ECDSA, HORS, K, RA, RSA, TRAPDOOR, TV_HORS } from './lanes.ts';
import { sampleStream } from '../../../auth/layer/sample-stream.ts';

const KB = 1024;
/** The paper sizes ECDSA as DSA, with a 512-bit p beside the 160-bit q. */
const DSA_P_BYTES = 64;
/** The table's c. */
const ENTRIES = 2213;
/** The parts of our authenticators that the paper does not count. */
const FRAMING = ['time', 'stream', 'form', 'batch', 'key', 'offset', 'salt'];

const signatureBytes = ({ lane }: ExperimentResult, entrant: LaneConfig, ...others: string[]) =>
  bytesWithout(lane(entrant), [...FRAMING, ...others]);

/** What a side stores for each one more of `key`, which counts tokens or keys. */
function growth({ core }: ExperimentResult, entrant: LaneConfig, key: string, side: Side): number {
  const [one, two] = [1, 2].map((count) => alone(core, { ...entrant, [key]: count }).traits[`${side}Bytes`]!);
  return two! - one!;
}

type Side = 'signer' | 'verifier';
type Fix = [value: number, reason: string];

const erratumOf = (fix?: Fix) => fix && { erratum: { value: fix[0], reason: fix[1] } };

const sent = (entrant: LaneConfig, published: number, fix?: Fix): Claim => ({
  id: `${entrant.id}-bytes`,
  title: entrant.label,
  kind: 'derived',
  from: 'scheme',
  unit: 'B',
  published,
  ...erratumOf(fix),
  run: COMMANDS,
  where: WHERE.bytes,
  ours: (seen) => signatureBytes(seen, entrant),
  remark(seen) {
    const all = seen.lane(entrant).authBytesPerMessage!;
    return all > signatureBytes(seen, entrant) ? `On our wire it takes ${number(all)} B in all.` : undefined;
  },
});

export const bytesSent: Section = {
  title: 'Bytes per message (Table VI)',
  note: 'Ours is the length of real signatures, less the time, counters and salt that the paper does not count.',
  claims: [
    sent(RA, 138),
    sent(RSA, 128),
    sent(ECDSA, 84, [40, 'An ECDSA signature is two numbers of 160 bits.']),
    sent(TRAPDOOR, 256),
    sent(HORS, 192, [200, 'Twenty values of 80 bits make 200 B.']),
    sent(TV_HORS, 76, [72, 'Table V’s twelve values of 48 bits make 72 B.']),
  ],
};

function stored(
  entrant: LaneConfig,
  side: Side,
  formula: string,
  [published, unit, corrected]: [number, 'B' | 'KB', number?],
  bytes: (seen: ExperimentResult) => number,
): Claim {
  return {
    id: `${entrant.id}-${side}-storage`,
    title: `${entrant.label}, ${side}: ${formula}`,
    kind: 'derived',
    from: 'formula',
    unit,
    published,
    ...(corrected && erratumOf([corrected, `Table V’s formula gives ${number(corrected, 4)} ${unit}.`])),
    ...(unit === 'KB' && { tolerance: plusMinus(0.5) }),
    run: COMMANDS,
    where: `${WHERE.comparison}, for what ours keeps`,
    ours: (seen) => bytes(seen) / (unit === 'KB' ? KB : 1),
    remark({ lane, setup }) {
      const { scheme, params } = lane(entrant).of;
      return `As set up here, ours keeps ${number(scheme.traits(params, setup.plan.streams[0]!)[`${side}Bytes`]!)} B.`;
    },
  };
}

const modulusBytes = (seen: ExperimentResult) => signatureBytes(seen, RA, 'r');
const asDsa = (seen: ExperimentResult) => DSA_P_BYTES + signatureBytes(seen, ECDSA, 'r');
const horsKeys = (side: Side) => (seen: ExperimentResult) =>
  K * growth(seen, { ...HORS, batches: 1 }, 'batchKeys', side);
const chains = (seen: ExperimentResult) =>
  (K * signatureBytes(seen, TV_HORS)) / Number(seen.lane(TV_HORS).of.params.perEpoch);

export const storage: Section = {
  title: 'Storage for K = 10,000 messages (Tables V and VI)',
  note: 'Ours is the paper’s formula, evaluated on the sizes of our real signatures, tokens and keys. A KB is 1024 B.',
  claims: [
    {
      id: 'table-entries',
      title: 'RA’s table entries, c',
      kind: 'derived',
      from: 'formula',
      unit: '',
      published: ENTRIES,
      note: 'Our tables for seconds, milliseconds and four address bytes, with its one source, 64 commands and 64 parameters.',
      ours() {
        const address = sampleStream({ payloadBytes: 4, bits: 32 });
        return (
          fieldsFor({ coverage: 'essential' }, address).tableEntries(Number(RA.epochParts)) + 1 + 64 + 64
        );
      },
    },
    stored(
      RA,
      'signer',
      '|n|c + (|n| + κ)K',
      [1562, 'KB', 1624],
      (seen) => ENTRIES * modulusBytes(seen) + K * growth(seen, RA, 'poolTokens', 'signer'),
    ),
    {
      id: 'ra-signer-storage-without-nonces',
      title: 'RA, signer, as the text has it: |n|(c + K)',
      kind: 'derived',
      from: 'formula',
      unit: 'KB',
      published: 1526,
      tolerance: plusMinus(1),
      note: 'It leaves the nonces out, and is rounded down.',
      run: COMMANDS,
      where: `${WHERE.bytes}, for |n|`,
      ours: (seen) => ((ENTRIES + K) * modulusBytes(seen)) / KB,
    },
    stored(
      RA,
      'verifier',
      '|n| + 2κ',
      [138, 'B', 148],
      (seen) => 2 * signatureBytes(seen, RA) - modulusBytes(seen),
    ),
    stored(RSA, 'signer', '|n|', [128, 'B'], (seen) => signatureBytes(seen, RSA)),
    stored(RSA, 'verifier', '|n|', [128, 'B'], (seen) => signatureBytes(seen, RSA)),
    stored(ECDSA, 'signer', '(512 bits + |q|)K', [101, 'KB', 820], (seen) => K * asDsa(seen)),
    stored(ECDSA, 'verifier', '512 bits + |q|', [84, 'B'], asDsa),
    stored(
      TRAPDOOR,
      'signer',
      '2|n|K',
      [250, 'KB', 2500],
      (seen) => K * growth(seen, TRAPDOOR, 'poolTokens', 'signer'),
    ),
    stored(TRAPDOOR, 'verifier', '2|n|', [256, 'B'], (seen) => 2 * signatureBytes(seen, TRAPDOOR, 'r')),
    stored(HORS, 'signer', 't|H|K', [2500, 'KB', 25_000], horsKeys('signer')),
    stored(HORS, 'verifier', 't|H|K', [2500, 'KB', 25_000], horsKeys('verifier')),
    stored(TV_HORS, 'signer', 't′|H′|K/v', [70, 'KB', 141], chains),
    stored(TV_HORS, 'verifier', 't′|H′|K/v', [70, 'KB', 141], chains),
  ],
};
