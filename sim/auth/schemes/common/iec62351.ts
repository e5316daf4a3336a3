// A group's MAC in the extension of IEC 62351-6:2020, under keys that roll over as in RFC 8052:
//     A0 { A4 { 80 version, 81 timeOfCurrentKey, 82 timeToNextKey, [83 IV], 84 keyID }, 85 MAC }
// Departure: the key server's own messages are not sent, and only the time of a pull is charged.
import { joined, readUint, sameBytes, uintBytes, type Bytes } from '../../../base/bytes.ts';
import type { Ns } from '../../../engine/time.ts';
import { checkOnce, type Context, type Protocol, type SecuredFrames } from '../../protocol.ts';
import type { Anatomy } from '../../scheme.ts';
import { bySize } from '../../work.ts';
import type { GroupMac } from './group-mac.ts';

const VERSION = 1;
const IV_BYTES = 16;
/** The IV is the sender's count of its messages, which fits its last six bytes. */
const SERIAL_BYTES = 6;
/** The EtherType, APPID, Length and both reserved fields. */
const HEADER_BYTES = 10;
/** BER reads an integer with its top bit set as negative. */
const KEY_IDS = 2 ** 31;

/** `key` counts the stream's keys from 0, and the times are in seconds. */
export interface Header {
  key: number;
  timeOfCurrentKey: number;
  timeToNextKey: number;
  serial: number;
}

/** The key that a receiver last asked the server for, and when it arrives. */
interface Pull {
  key?: number;
  doneAt: Ns;
}

/** Every element is shorter than 128 bytes, so its length takes one. */
function element(tag: number, ...contents: Bytes[]): Bytes {
  const content = joined(...contents);
  return joined(Uint8Array.of(tag, content.length), content);
}

/** Each field's length includes its tag and its length. */
export const extensionParts = ({ nonceBytes }: GroupMac, tagBytes: number): Anatomy['parts'] => [
  { name: 'header', bytes: 7, meaning: 'The start of the IEC 62351-6 extension, and its version' },
  { name: 'timeOfCurrentKey', bytes: 6, meaning: 'When the key came into use, in seconds since 1970' },
  { name: 'timeToNextKey', bytes: 4, meaning: 'The seconds until the next key does' },
  ...(nonceBytes > 0
    ? [{ name: 'IV', bytes: 2 + IV_BYTES, meaning: 'The sender’s count of its messages' }]
    : []),
  { name: 'keyID', bytes: 6, meaning: 'Which of the group’s keys made the MAC' },
  { name: 'MAC', bytes: 2 + tagBytes, meaning: 'It covers the frame from its EtherType to the keyID' },
];

export const extensionBytes = (mac: GroupMac, tagBytes: number): number =>
  extensionParts(mac, tagBytes).reduce((sum, { bytes }) => sum + bytes, 0);

export function extensionProtocol(
  mac: GroupMac,
  tagBytes: number,
  frames: SecuredFrames,
  { keys, stream, startMs }: Context,
): Protocol<Header, never> {
  const { core } = keys;
  const size = extensionBytes(mac, tagBytes);
  const keyIdAt = size - tagBytes - 6;
  const firstId = readUint(keys.secret('keyID'), 0, 4) % KEY_IDS;
  const coveredBytes = HEADER_BYTES + size - 2 - tagBytes;
  const signWork = bySize((bytes) => mac.work('sign', coveredBytes + bytes));
  const verifyWork = bySize((bytes) => mac.work('verify', coveredBytes + bytes));

  function seal({ key, timeOfCurrentKey, timeToNextKey, serial }: Header, payload: Bytes): Bytes {
    const keyId = uintBytes((firstId + key) % KEY_IDS, 4);
    const iv = uintBytes(serial, IV_BYTES);
    const keyInformation = element(
      0xa4,
      element(0x80, Uint8Array.of(VERSION)),
      element(0x81, uintBytes(timeOfCurrentKey, 4)),
      element(0x82, uintBytes(timeToNextKey, 2)),
      ...(mac.nonceBytes > 0 ? [element(0x83, iv)] : []),
      element(0x84, keyId),
    );
    const extension = element(0xa0, keyInformation, element(0x85, new Uint8Array(tagBytes)));
    // A key is the hash of its id, so that anyone can check the MACs in an exported capture.
    const secret = keys.remember(`key ${key}`, mac.keyBytes, () =>
      core.hash.sha256(keyId).slice(0, mac.keyBytes),
    );
    const tag = mac.tag(core, secret, frames.covered(payload, extension), iv);
    extension.set(tag.subarray(0, tagBytes), size - tagBytes);
    return extension;
  }

  const parse = (bytes: Bytes): Header => ({
    key: (readUint(bytes, keyIdAt, 4) - firstId + KEY_IDS) % KEY_IDS,
    timeOfCurrentKey: readUint(bytes, 9, 4),
    timeToNextKey: readUint(bytes, 15, 2),
    serial: mac.nonceBytes > 0 ? readUint(bytes, keyIdAt - 2 - SERIAL_BYTES, SERIAL_BYTES) : 0,
  });

  return {
    coveredBits: 'all',
    operations: {
      sender: [signWork(stream.maxPayloadBytes)],
      receiver: [verifyWork(stream.maxPayloadBytes)],
    },
    authenticator: {
      size: () => size,
      seal,
      parse: (bytes) => (bytes.length === size ? parse(bytes) : undefined),
    },
    sender: {
      start: () => ({ signed: 0 }),
      message(state: { signed: number }, message, io) {
        const { key, from, until } = frames.keyAt(io.now);
        const header = {
          key,
          timeOfCurrentKey: Math.floor((startMs + from / 1e6) / 1000),
          timeToNextKey: Math.ceil((until - io.now) / 1e9),
          serial: state.signed++,
        };
        io.send(message, header, signWork(message.payload.length));
      },
    },
    receiver: {
      start: (): Pull => ({ doneAt: 0 }),
      message(pull: Pull, arrival, io) {
        const { authenticator, message, arrivedAt } = arrival;
        const { header } = authenticator;
        // A receiver keeps the previous key too, for the frames that were on their way when it changed.
        const age = frames.keyAt(arrivedAt).key - header.key;
        if (age !== 0 && age !== 1) {
          io.verdict(arrival, 'invalid-key');
          return;
        }
        if (frames.isMissed(header.key, io.receiver) && header.key > (pull.key ?? -1)) {
          Object.assign(pull, { key: header.key, doneAt: io.now + frames.pullNs });
          io.report('key-pull');
        }
        if (header.key === pull.key && io.now < pull.doneAt) {
          io.abandon(arrival, 'missed-key');
          return;
        }
        const verdict = checkOnce(authenticator, (bytes) =>
          sameBytes(seal(header, message.payload), bytes) ? 'ok' : 'mac',
        );
        io.verdict(arrival, verdict, verifyWork(message.payload.length));
      },
    },
  };
}
