import { lineOf, type Paper } from '../paper.ts';
import { openConfig, priceUs } from '../experiment.ts';
import { COMMANDS, SIX, TEN_FACTORS } from './lanes.ts';
import { grades, qualities } from './properties.ts';
import { bytesSent, storage } from './sizes.ts';
import { counts, endToEnd, ratios, stepTimes } from './times.ts';

export const ra: Paper = {
  id: 'ra',
  name: 'Rapid Authentication',
  citation: 'Yavuz, IEEE TIFS 2014',
  setUp: 'A 1024-bit modulus with e = 3, 80-bit nonces, ten factors and 10,000 tokens, on a Core i7 Q720.',
  sections: [endToEnd, bytesSent, storage, counts, grades, ratios, stepTimes, qualities],
  errata: [
    'With tables for only seconds and milliseconds, a signature can be replayed a minute later. Here a token is bound to its minute.',
  ],
  plots: [
    {
      id: 'times',
      title: 'Online time',
      after: 'Table IV',
      sentence: 'The time that each scheme takes to sign, to verify, and for both.',
      origin: 'The prices are the published ones, as our run charges them.',
      x: { title: 'Step', scale: 'category', names: ['Sign', 'Verify', 'Both'] },
      y: { title: 'Time (µs)', scale: 'log', reach: [1, 10_000] },
      async lines({ run }) {
        const { lane } = await run(COMMANDS);
        return SIX.map((config) => {
          const [sign, verify] = [priceUs(lane(config), 'sign'), priceUs(lane(config), 'verify')];
          return lineOf(config, [0, 1, 2], (step) => [sign, verify, sign + verify][step]!);
        });
      },
    },
    {
      id: 'bytes',
      title: 'Bytes sent and kept',
      after: 'Table VI',
      sentence: 'The bytes that each scheme adds to a message, and that its verifier and its signer keep.',
      origin: 'The sizes are those of our schemes. HORS and TV-HORS keep only a few keys at a time.',
      x: { title: 'Where', scale: 'category', names: ['Sent', 'Verifier', 'Signer'] },
      y: { title: 'Size (kB)', scale: 'log', reach: [0.01, 10_000] },
      lines: ({ core }) =>
        SIX.map((config) => {
          const { traits } = openConfig(core, config, TEN_FACTORS);
          const bytes = [traits.authenticatorBytes, traits.verifierBytes, traits.signerBytes!];
          return lineOf(config, [0, 1, 2], (at) => bytes[at]! / 1000);
        }),
    },
  ],
};
