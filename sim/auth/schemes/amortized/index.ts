// One signature over the hashes of a block of packets, after Gennaro and Rohatgi (1997) and Wong and Lam
// (1998), written without those papers at hand. The first packet of a block carries its signed hashes.
// Departure from the schemes that the ad hoc paper cites: redundancy repeats that whole list on later
// packets, where they spread single hashes over a chain.
import { z } from 'zod';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { under } from '../../../base/input-error.ts';
import { BUILT_ON_BASE } from '../../announced/params.ts';
import { defineScheme } from '../../scheme.ts';
import { brokenBy, PLAIN } from '../../traits.ts';
import { signatureNamed } from '../common/named-signature.ts';
import { blocksOf, HEADER_BYTES, NUMBER_BYTES, params, type AmortizedParams } from './block.ts';
import { open } from './protocol.ts';
import { textTranscript, exampleCommand } from '../../transcripts/transcript-format.ts';
import type { Bytes } from '../../../base/bytes.ts';

/** Every packet of a transcript carries its block's list, so that each item can be verified alone. */
const standingAlone = (chosen: AmortizedParams) => blocksOf({ ...chosen, redundancy: Infinity });

const transcript = textTranscript({
  publicKey: z.unknown(),
  prepare(chosen: AmortizedParams, keys, count) {
    const { blockPackets, valueBits, base } = chosen;
    const { format } = standingAlone(chosen).signing(keys.core, signatureNamed(base).signer(keys));
    const texts = Array.from({ length: count }, (_, i) => utf8ToBytes(exampleCommand(i)));
    const filled = Array.from({ length: Math.ceil(count / blockPackets) }, (_, block) =>
      texts.slice(block * blockPackets, (block + 1) * blockPackets),
    );
    function sign(_: Bytes, i: number): Bytes {
      const block = Math.floor(i / blockPackets);
      const payloads = filled[block]!;
      return format.seal({ block, position: i % blockPackets, packets: payloads.length, payloads });
    }
    return { params: { valueBits, base }, publicKey: signatureNamed(base).publicKey(keys), sign };
  },
  verifier(chosen, publicKey, core) {
    const blocks = standingAlone(chosen);
    const verify = under(['publicKey'], () => signatureNamed(chosen.base).verifier(publicKey, core));
    return (text, bytes) => {
      const header = blocks.parse(bytes);
      if (!header) return 'length';
      const list = bytes.subarray(HEADER_BYTES);
      const verdict = blocks.checkList(verify, header, list);
      return verdict === 'ok' ? blocks.checkPacket(core, header, text, list) : verdict;
    };
  },
});

export const amortized = defineScheme({
  id: 'amortized',
  name: 'Amortized signature',
  summary: 'One signature over the hashes of a block of packets, which must all wait until it is full.',
  color: '#6c4502',
  capabilities: { proves: 'sender', signature: true },
  params,
  priced: { 'amortized.sign': ['packets'], 'amortized.verify': ['signatures'] },
  detail: ({ blockPackets }) => `blocks of ${blockPackets}`,
  traits(chosen, stream) {
    const { blockPackets } = chosen;
    const { copies, listBytes } = blocksOf(chosen);
    const base = signatureNamed(chosen.base).traits;
    return {
      securityBits: Math.min(base.securityBits, chosen.valueBits),
      postQuantum: base.postQuantum,
      keyGroup: base.keyGroup,
      broken: brokenBy(base),
      authenticatorBytes:
        HEADER_BYTES + Math.round((copies(blockPackets) * listBytes(blockPackets)) / blockPackets),
      signerBytes:
        base.signerBytes === null ? null : base.signerBytes + blockPackets * stream.maxPayloadBytes,
      verifierBytes: base.verifierBytes + listBytes(blockPackets),
      qualities: { ...PLAIN, clockFree: 'no', immediate: 'no', lossTolerant: 'partly' },
    };
  },
  anatomy({ base }, size) {
    const signatureBytes = signatureNamed(base).traits.authenticatorBytes;
    const list = [
      {
        name: 'hashes',
        bytes: size - HEADER_BYTES - signatureBytes,
        meaning: 'One for each packet of the block.',
      },
      { name: 'signature', bytes: signatureBytes, meaning: 'Over the block’s number and its hashes.' },
    ];
    return {
      explanation:
        'The sender keeps packets back until it has a block, and signs the list of their hashes once. The first packet carries that list, and each of the others then takes one hash to check. If the list is lost, so is the block.',
      parts: [
        { name: 'block', bytes: NUMBER_BYTES, meaning: 'Which block this packet is in.' },
        { name: 'position', bytes: 1, meaning: 'Its place in the block.' },
        { name: 'packets', bytes: 1, meaning: 'How many the block has.' },
        ...(size > HEADER_BYTES ? list : []),
      ],
    };
  },
  ...BUILT_ON_BASE,
  open,
  publicKeyBytes: ({ base }) => signatureNamed(base).traits.verifierBytes,
  transcript,
});
