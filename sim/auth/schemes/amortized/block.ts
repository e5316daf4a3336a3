// A block of packets and its signed list of hashes.
//     authenticator  u32 block ‖ u8 position ‖ u8 packets, and on some packets the list
//     list           every packet's H(those six bytes ‖ payload), cut to size ‖ a signature over u32 block ‖ them
import { z } from 'zod';
import type { Core } from '../../../../wasm/index.ts';
import { count, quantity } from '../../../base/parameter.ts';
import { baseParam } from '../../announced/params.ts';
import { joined, readUint, uintBytes, writeUint, type Bytes } from '../../../base/bytes.ts';
import type { AuthenticatorFormat, VerifyStatus } from '../../protocol.ts';
import { signatureNamed } from '../common/named-signature.ts';
import type { Signer } from '../common/stateless.ts';
import { sameAt, valueBitsParam } from '../hashing/values.ts';

export const HEADER_BYTES = 6;
export const NUMBER_BYTES = 4;

export const params = z.strictObject({
  blockPackets: count({
    title: 'Block',
    unit: 'packets',
    min: 1,
    max: 255,
    default: 16,
    description: 'Packets under one signature. None leaves until its block is signed.',
  }),
  flushMs: quantity({
    title: 'Flush time-out',
    unit: 'ms',
    min: 0.01,
    max: 10_000,
    default: 20,
    description: 'How long a packet waits for its block to fill, before the block is signed as it is.',
  }),
  redundancy: count({
    title: 'Redundant lists',
    min: 0,
    max: 16,
    default: 0,
    description: 'Further packets of a block that carry its signed hashes, in case the first is lost.',
  }),
  valueBits: valueBitsParam(256, 'The size of each packet’s hash.'),
  base: baseParam('Block signature', 'block'),
});
export type AmortizedParams = z.output<typeof params>;

export interface BlockHeader {
  block: number;
  position: number;
  packets: number;
  /** The payloads of the whole block. Only the sender knows them, and it needs them only for real bytes. */
  payloads?: Bytes[];
}

function headerBytes({ block, position, packets }: BlockHeader): Bytes {
  const bytes = new Uint8Array(HEADER_BYTES);
  writeUint(bytes, 0, block, NUMBER_BYTES);
  bytes[4] = position;
  bytes[5] = packets;
  return bytes;
}

export function blocksOf({ redundancy, valueBits, base }: AmortizedParams) {
  const hashBytes = valueBits / 8;
  const copies = (packets: number) => Math.min(packets, 1 + redundancy);
  /** The first packet carries the list. Further copies are spread evenly, because losses come in bursts. */
  const carriesList = ({ position, packets }: BlockHeader) =>
    (position * copies(packets)) % packets < copies(packets);
  const signatureBytes = signatureNamed(base).traits.authenticatorBytes;
  const listBytes = (packets: number) => packets * hashBytes + signatureBytes;
  const size = (header: BlockHeader) => HEADER_BYTES + (carriesList(header) ? listBytes(header.packets) : 0);
  const hashOf = (core: Core, header: BlockHeader, payload: Bytes) =>
    core.hash.sha256(joined(headerBytes(header), payload)).slice(0, hashBytes);
  const statementOf = (block: number, hashes: Bytes) => joined(uintBytes(block, NUMBER_BYTES), hashes);

  function parse(bytes: Bytes): BlockHeader | undefined {
    if (bytes.length < HEADER_BYTES) return undefined;
    const header = { block: readUint(bytes, 0, NUMBER_BYTES), position: bytes[4]!, packets: bytes[5]! };
    return header.position < header.packets && bytes.length === size(header) ? header : undefined;
  }

  /** The sender's side. A block's list is computed with its first packet, and reused for the copies. */
  function signing(core: Core, signer: Signer) {
    const lists = new WeakMap<Bytes[], Bytes>();
    function listOf({ block, position: own, packets, payloads }: BlockHeader): Bytes {
      if (own === 0 || !lists.has(payloads!)) {
        const hashes = joined(
          ...payloads!.map((payload, position) => hashOf(core, { block, position, packets }, payload)),
        );
        lists.set(payloads!, joined(hashes, signer.sign(statementOf(block, hashes), block)));
      }
      return lists.get(payloads!)!;
    }
    const seal = (header: BlockHeader) =>
      carriesList(header) ? joined(headerBytes(header), listOf(header)) : headerBytes(header);
    return { listOf, format: { size, seal, parse } satisfies AuthenticatorFormat<BlockHeader> };
  }

  return {
    hashBytes,
    copies,
    carriesList,
    listBytes,
    parse,
    signing,
    checkList(
      verify: (statement: Bytes, signature: Bytes) => VerifyStatus,
      header: BlockHeader,
      list: Bytes,
    ): VerifyStatus {
      const end = header.packets * hashBytes;
      return verify(statementOf(header.block, list.subarray(0, end)), list.subarray(end));
    },
    /** Checks a packet against a verified list, which must have as many hashes as the header says. */
    checkPacket: (core: Core, header: BlockHeader, payload: Bytes, list: Bytes): VerifyStatus =>
      sameAt(hashOf(core, header, payload), 0, list, header.position * hashBytes, hashBytes) ? 'ok' : 'hash',
  };
}
