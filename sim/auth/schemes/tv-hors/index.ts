// Time-valid HORS (Wang, Khurana, Huang and Nahrstedt, 2009), written without its paper at hand. HORS keys
// are the layers of salted hash chains, one layer to an epoch. Values are short, so a receiver accepts them
// only while no forger has had long to work on them. Departures: the digest also covers the offset, and each
// new set of chains is signed and announced.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { KeyError } from '../../../base/input-error.ts';
import { announced, HEADER_BYTES, headerParts } from '../../announced/index.ts';
import { limitKey } from '../../announced/series.ts';
import { defineScheme } from '../../scheme.ts';
import { hex, textTranscript } from '../../transcripts/transcript-format.ts';
import { subsetSecurity } from '../hashing/subset.ts';
import { chainsOf, SALT_BYTES, params, type TvHorsParams } from './chains.ts';
import { seriesOf } from './series.ts';

/** A value reveals the earlier values of its chain, so the epochs within the grace period help a forger too. */
function securityOf({ chains, revealed, valueBits, perEpoch, epochMs, graceMs }: TvHorsParams): number {
  return subsetSecurity(chains, revealed, perEpoch * (1 + Math.ceil(graceMs / epochMs)), valueBits);
}

export const tvHors = defineScheme({
  id: 'tv-hors',
  name: 'TV-HORS',
  summary: 'HORS on hash chains of short values: small signatures that are safe only for moments.',
  color: '#da6ca2',
  capabilities: { proves: 'sender', signature: true, reserve: 'signing slots' },
  params,
  priced: {
    'tv-hors.layer': ['chains'],
    'tv-hors.sign': ['revealed', 'perEpoch', 'valueBits'],
    'tv-hors.verify': ['revealed', 'perEpoch', 'valueBits'],
  },
  detail: ({ perEpoch, epochMs }) => `${perEpoch} per ${epochMs} ms`,
  ...announced(seriesOf, (chosen) => ({
    securityBits: securityOf(chosen),
    qualities: {
      scalable: 'partly',
      lastingKey: 'partly',
      clockFree: 'no',
      immediate: 'yes',
      timeless: 'no',
      lossTolerant: 'partly',
    },
  })),
  anatomy: ({ chains, revealed }, size) => ({
    explanation: `A key is ${chains} hash chains, and each epoch uses the next layer of them. The message’s hash picks ${revealed} values to show, and the receiver hashes each back to one that it trusts. The values are short, so a late message is refused.`,
    parts: [
      ...headerParts('key', 'Which epoch of the key, and which message in it.'),
      { name: 'salt', bytes: SALT_BYTES, meaning: 'Secret until this epoch, so no forger can start early.' },
      {
        name: 'values',
        bytes: size - HEADER_BYTES - SALT_BYTES,
        meaning: `This epoch’s values of the ${revealed} chains that the message’s hash picks.`,
      },
    ],
  }),
  // Each item is verified alone, so it shows that its values lie on the chains, but not that it came in time.
  transcript: textTranscript({
    publicKey: z.strictObject({ ends: hex }),
    prepare(chosen: TvHorsParams, keys, messages) {
      const { chains, revealed, valueBits, perEpoch } = chosen;
      const epochs = Math.max(chosen.epochs, Math.ceil(messages / perEpoch));
      const construction = chainsOf({ ...chosen, epochs });
      limitKey('epochs', construction.secretBytes);
      return {
        params: { chains, revealed, valueBits, perEpoch, epochs },
        publicKey: { ends: bytesToHex(construction.publicKey(keys, 0)) },
        sign: (text, i) => construction.prove(keys, 0, i, text),
      };
    },
    verifier(chosen, { ends }, core) {
      const construction = chainsOf(chosen);
      if (ends.length !== construction.publicKeyBytes)
        throw new KeyError(['publicKey', 'ends'], `must be ${construction.publicKeyBytes} bytes long`);
      return (text, proof) => construction.verify(core, construction.anchorsOf(ends), text, proof);
    },
  }),
});
