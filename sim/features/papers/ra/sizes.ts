// Tables V and VI: bytes sent and stored.
import { fieldsFor } from '../../../auth/schemes/ra/fields.ts';
import { number } from '../../../base/wording.ts';
import { plusMinus, WHERE, type Claim, type Section } from '../paper.ts';
import { openConfig, bytesWithout, type LaneConfig, type ExperimentResult } from '../experiment.ts';
import { COMMANDS, ECDSA, HORS, K, RA, RSA, TRAPDOOR, TV_HORS } from './lanes.ts';
import { sampleStream } from '../../../auth/layer/sample-stream.ts';

const KB = 1024;
/** The paper sizes ECDSA as DSA, with a 512-bit p beside the 160-bit q. */
const DSA_P_BYTES = 64;
/** The table's c. */
const ENTRIES = 2213;
/** The parts of our authenticators that the paper does not count. */
const FRAMING = ['time', 'stream', 'form', 'batch', 'key', 'offset', 'salt'];

const signatureBytes = ({ lane }: ExperimentResult, config: LaneConfig, ...others: string[]) =>
  bytesWithout(lane(config), [...FRAMING, ...others]);

/** Returns how many more bytes a side stores when the parameter `key`, a count of tokens or keys, rises by one. */
function growth({ core }: ExperimentResult, config: LaneConfig, key: string, side: Side): number {
  const [one, two] = [1, 2].map(
    (count) => openConfig(core, { ...config, [key]: count }).traits[`${side}Bytes`]!,
  );
  return two! - one!;
}

type Side = 'signer' | 'verifier';

const sent = (config: LaneConfig, published: number, erratum?: Claim['erratum']): Claim => ({
  id: `${config.id}-bytes`,
  title: config.label,
  kind: 'derived',
  from: 'scheme',
  unit: 'B',
  published,
  erratum,
  run: COMMANDS,
  where: WHERE.bytes,
  ours: (result) => signatureBytes(result, config),
  remark(result) {
    const all = result.lane(config).authBytesPerMessage!;
    return all > signatureBytes(result, config) ? `On our wire it takes ${number(all)} B in all.` : undefined;
  },
});

export const bytesSent: Section = {
  title: 'Bytes per message (Table VI)',
  note: 'Ours is the length of real signatures, less the time, counters and salt that the paper does not count.',
  claims: [
    sent(RA, 138),
    sent(RSA, 128),
    sent(ECDSA, 84, { value: 40, reason: 'An ECDSA signature is two numbers of 160 bits.' }),
    sent(TRAPDOOR, 256),
    sent(HORS, 192, { value: 200, reason: 'Twenty values of 80 bits make 200 B.' }),
    sent(TV_HORS, 76, { value: 72, reason: 'Table V’s twelve values of 48 bits make 72 B.' }),
  ],
};

function stored(
  config: LaneConfig,
  side: Side,
  formula: string,
  [published, unit, corrected]: [number, 'B' | 'KB', number?],
  bytes: (result: ExperimentResult) => number,
): Claim {
  return {
    id: `${config.id}-${side}-storage`,
    title: `${config.label}, ${side}: ${formula}`,
    kind: 'derived',
    from: 'formula',
    unit,
    published,
    ...(corrected && {
      erratum: { value: corrected, reason: `Table V’s formula gives ${number(corrected, 4)} ${unit}.` },
    }),
    ...(unit === 'KB' && { tolerance: plusMinus(0.5) }),
    run: COMMANDS,
    where: `${WHERE.comparison}, for what ours keeps`,
    ours: (result) => bytes(result) / (unit === 'KB' ? KB : 1),
    remark({ lane, setup }) {
      const { scheme, params } = lane(config).of;
      return `As set up here, ours keeps ${number(scheme.traits(params, setup.plan.streams[0]!)[`${side}Bytes`]!)} B.`;
    },
  };
}

const modulusBytes = (result: ExperimentResult) => signatureBytes(result, RA, 'r');
const asDsa = (result: ExperimentResult) => DSA_P_BYTES + signatureBytes(result, ECDSA, 'r');
const horsKeys = (side: Side) => (result: ExperimentResult) =>
  K * growth(result, { ...HORS, batches: 1 }, 'batchKeys', side);
const chains = (result: ExperimentResult) =>
  (K * signatureBytes(result, TV_HORS)) / Number(result.lane(TV_HORS).of.params.perEpoch);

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
      (result) => ENTRIES * modulusBytes(result) + K * growth(result, RA, 'poolTokens', 'signer'),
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
      ours: (result) => ((ENTRIES + K) * modulusBytes(result)) / KB,
    },
    stored(
      RA,
      'verifier',
      '|n| + 2κ',
      [138, 'B', 148],
      (result) => 2 * signatureBytes(result, RA) - modulusBytes(result),
    ),
    stored(RSA, 'signer', '|n|', [128, 'B'], (result) => signatureBytes(result, RSA)),
    stored(RSA, 'verifier', '|n|', [128, 'B'], (result) => signatureBytes(result, RSA)),
    stored(ECDSA, 'signer', '(512 bits + |q|)K', [101, 'KB', 820], (result) => K * asDsa(result)),
    stored(ECDSA, 'verifier', '512 bits + |q|', [84, 'B'], asDsa),
    stored(
      TRAPDOOR,
      'signer',
      '2|n|K',
      [250, 'KB', 2500],
      (result) => K * growth(result, TRAPDOOR, 'poolTokens', 'signer'),
    ),
    stored(TRAPDOOR, 'verifier', '2|n|', [256, 'B'], (result) => 2 * signatureBytes(result, TRAPDOOR, 'r')),
    stored(HORS, 'signer', 't|H|K', [2500, 'KB', 25_000], horsKeys('signer')),
    stored(HORS, 'verifier', 't|H|K', [2500, 'KB', 25_000], horsKeys('verifier')),
    stored(TV_HORS, 'signer', 't′|H′|K/v', [70, 'KB', 141], chains),
    stored(TV_HORS, 'verifier', 't′|H′|K/v', [70, 'KB', 141], chains),
  ],
};
