// Finds the GOOSE or SV messages in an Ethernet frame's payload.
import { InputError } from '../../base/input-error.ts';
import { BerReader } from '../iec61850/ber.ts';
import {
  APDU_HEADER_BYTES,
  ETHER_TYPE,
  EXTENSION_MARKER,
  SIMULATION_BIT,
} from '../iec61850/ethernet-frame.ts';
import { decodeGoose, readStatus } from '../iec61850/goose.ts';
import { uint16At, type LinkFrame } from './link-layer.ts';
import { decodeSv } from '../iec61850/sampled-values.ts';
import { looksEncrypted, readExtension, type Security } from '../iec61850/security-extension.ts';

export type MessageKind = 'goose' | 'sv';

export interface CapturedMessage {
  kind: MessageKind;
  /** The gocbRef, or the svID of the first ASDU. */
  id: string;
  appId: number;
  /** Whether the header says that a test set sent it. */
  isSimulated: boolean;
  pdu: Uint8Array;
}

/** What one frame or one routed packet holds. */
export interface Contents {
  messages: CapturedMessage[];
  security?: Security;
  /** Why some or all of it cannot be read, although it is not damaged. */
  unread?: 'encrypted' | 'otherSession';
}

export function kindOf({ etherType }: LinkFrame): MessageKind | undefined {
  if (etherType === ETHER_TYPE.goose) return 'goose';
  return etherType === ETHER_TYPE.sv ? 'sv' : undefined;
}

/** Anyone may use the EtherType for experiments, so Sigscope's frames are recognised by their empty PDU and their marker. */
export const isContinuation = ({ etherType, payload }: LinkFrame): boolean =>
  etherType === ETHER_TYPE.continuation &&
  uint16At(payload, 2) === APDU_HEADER_BYTES &&
  payload[APDU_HEADER_BYTES] === EXTENSION_MARKER;

/**
 * Reads the PDU with which `bytes` start. It is checked all through, so that replaying it cannot fail. Its own BER
 * length ends it, because devices disagree on what the length in the header before it counts.
 */
export function readPdu(kind: MessageKind, bytes: Uint8Array): { id: string; pdu: Uint8Array } {
  const element = new BerReader(bytes, 'the PDU');
  if (!element.next()) throw new InputError('it ends before its PDU');
  const pdu = element.end === bytes.length ? bytes : bytes.subarray(0, element.end);
  if (kind === 'sv') return { id: decodeSv(pdu)[0]!.svId, pdu };
  const { gocbRef, allData } = decodeGoose(pdu);
  readStatus(allData);
  return { id: gocbRef, pdu };
}

/** `apdu` starts at the APPID. Its Length may cover further PDUs after the first. */
export function readApdu(kind: MessageKind, apdu: Uint8Array): Contents {
  const appId = uint16At(apdu, 0);
  const isSimulated = (uint16At(apdu, 4) & SIMULATION_BIT) !== 0;
  const messages: CapturedMessage[] = [];
  let at = APDU_HEADER_BYTES;
  try {
    do {
      const { id, pdu } = readPdu(kind, apdu.subarray(at));
      messages.push({ kind, id, appId, isSimulated, pdu });
      at += pdu.length;
    } while (at < uint16At(apdu, 2) && apdu[at] === apdu[APDU_HEADER_BYTES]);
  } catch (error) {
    if (error instanceof InputError && looksEncrypted(apdu)) return { messages: [], unread: 'encrypted' };
    throw error;
  }
  return { messages, security: readExtension(apdu, at) };
}
