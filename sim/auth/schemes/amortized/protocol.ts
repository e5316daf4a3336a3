// The sender buffers a block before it signs. A receiver holds packets until it has their block's list.
import { fromMs } from '../../../engine/time.ts';
import { sameBytes, type Bytes } from '../../../base/bytes.ts';
import {
  checkOnce,
  type Arrival,
  type Context,
  type Message,
  type Protocol,
  type Receiver,
  type ReceiverIo,
  type Sealed,
  type Sender,
  type SenderIo,
  type VerifyStatus,
} from '../../protocol.ts';
import { bySize, hashBlocks, operation, overhead, picking, sha256Blocks, times } from '../../work.ts';
import { signatureNamed } from '../common/named-signature.ts';
import { blocksOf, HEADER_BYTES, NUMBER_BYTES, type BlockHeader, type AmortizedParams } from './block.ts';

interface SenderState {
  block: number;
  buffer: Message[];
}

interface ReceiverState {
  /** The authenticator that carried the latest valid list. */
  carrier?: Sealed<BlockHeader>;
  /** The positions in that block that have been accepted. */
  accepted: Set<number>;
  held: Arrival<BlockHeader>[];
}

const NOTHING = hashBlocks(0);

export function open(
  chosen: AmortizedParams,
  { keys, stream, queueLimit }: Context,
): Protocol<BlockHeader, never> {
  const { core } = keys;
  const blocks = blocksOf(chosen);
  const signer = signatureNamed(chosen.base).signer(keys);
  const { listOf, format } = blocks.signing(core, signer);
  const statementBytes = (packets: number) => NUMBER_BYTES + packets * blocks.hashBytes;
  const packetBlocks = (bytes: number) => sha256Blocks(HEADER_BYTES + bytes);

  /** One packet's share of signing a block whose packets take `hashed` blocks of hashing in all. */
  const signWork = (packets: number, hashed: number) =>
    operation('amortized.sign', { packets }, [
      hashBlocks(hashed / packets),
      times(1 / packets, signer.signWork(statementBytes(packets))),
      // A packet needs its header twice, the bytes that are hashed and the cut hash. A block is joined four times.
      ...overhead({ calls: 1, arrays: 4, buffers: 4 / packets }),
    ]);
  const verifyWork = (bytes: number, signatures: number, packets: number) =>
    operation('amortized.verify', { signatures }, [
      hashBlocks(packetBlocks(bytes)),
      times(signatures, signer.verifyWork(statementBytes(packets))),
      ...overhead({ calls: 1, arrays: 3, receipts: 1 }),
      picking(1, blocks.hashBytes),
    ]);
  const packetWork = bySize((bytes) => verifyWork(bytes, 0, 0));
  const firstWork = (packets: number, bytes: number) => verifyWork(bytes, 1, packets);

  /** The work for the whole block is charged to the first packet, and the other packets wait for it. */
  function flush(state: SenderState, io: SenderIo<BlockHeader, never, number>): void {
    const messages = state.buffer.splice(0);
    const block = state.block++;
    const payloads = messages.map(({ payload }) => payload);
    const packets = payloads.length;
    const hashed = payloads.reduce((sum, { length }) => sum + packetBlocks(length), 0);
    io.report('block-signed');
    messages.forEach((message, position) => {
      const work = position === 0 ? times(packets, signWork(packets, hashed)) : NOTHING;
      io.send(message, { block, position, packets, payloads }, work);
    });
  }

  const sender: Sender<SenderState, BlockHeader, never, number> = {
    start: () => ({ block: 0, buffer: [] }),
    message(state, message, io) {
      const buffered = state.buffer.push(message);
      if (buffered === chosen.blockPackets) flush(state, io);
      else if (buffered === 1) io.timer(io.now + fromMs(chosen.flushMs), state.block);
    },
    task(state, block, io) {
      if (block === state.block) flush(state, io);
    },
  };

  /** If the list arrived without real bytes, the sender's own list is used. */
  const listIn = ({ header, bytes }: Sealed<BlockHeader>): Bytes =>
    bytes?.subarray(HEADER_BYTES) ?? listOf(header);

  function check(
    { carrier, accepted }: ReceiverState,
    { authenticator, message }: Arrival<BlockHeader>,
  ): VerifyStatus {
    const { header, bytes } = authenticator;
    if (header.packets !== carrier!.header.packets) return 'range';
    if (bytes) {
      const list = listIn(carrier!);
      if (blocks.carriesList(header) && !sameBytes(listIn(authenticator), list)) return 'list';
      if (blocks.checkPacket(core, header, message.payload, list) !== 'ok') return 'hash';
    }
    if (accepted.has(header.position)) return 'replay';
    accepted.add(header.position);
    return 'ok';
  }

  /** Accepts a new list. Held packets are judged first, in order, and the first is charged for the signature. */
  function adopt(state: ReceiverState, arrival: Arrival<BlockHeader>, io: ReceiverIo<never>): void {
    const { block, packets } = arrival.authenticator.header;
    const heldWhere = (wanted: (own: number) => boolean) =>
      state.held.filter(({ authenticator }) => wanted(authenticator.header.block));
    const due = [...heldWhere((own) => own === block), arrival];
    for (const orphan of heldWhere((own) => own < block)) io.abandon(orphan, 'no-list');
    state.held = heldWhere((own) => own > block);
    state.carrier = arrival.authenticator;
    state.accepted.clear();
    due.forEach((packet, i) => {
      const { length } = packet.message.payload;
      io.verdict(packet, check(state, packet), i === 0 ? firstWork(packets, length) : packetWork(length));
    });
  }

  const receiver: Receiver<ReceiverState, BlockHeader> = {
    start: () => ({ accepted: new Set(), held: [] }),
    message(state, arrival, io) {
      const { authenticator, message } = arrival;
      const { header } = authenticator;
      const { length } = message.payload;
      const known = state.carrier?.header.block ?? -1;
      if (header.block < known) io.verdict(arrival, 'old-block');
      else if (header.block === known) io.verdict(arrival, check(state, arrival), packetWork(length));
      else if (blocks.carriesList(header)) {
        const verdict = checkOnce(authenticator, () =>
          blocks.checkList((...signed) => signer.verify(...signed, 0), header, listIn(authenticator)),
        );
        if (verdict === 'ok') adopt(state, arrival, io);
        else io.verdict(arrival, verdict, firstWork(header.packets, length));
      } else if (state.held.push(arrival) > queueLimit) io.abandon(state.held.shift()!, 'no-list');
    },
  };

  const { blockPackets } = chosen;
  const bytes = stream.maxPayloadBytes;
  return {
    coveredBits: 'all',
    operations: {
      sender: [signWork(blockPackets, blockPackets * packetBlocks(bytes))],
      receiver: [verifyWork(bytes, 1 / blockPackets, blockPackets)],
    },
    authenticator: format,
    sender,
    receiver,
  };
}
