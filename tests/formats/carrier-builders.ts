// Wraps GOOSE and SV in the layers in which engineers capture them, byte by byte and without the code under test.
import { apdu, DESTINATION, element, hex, join, SOURCE, uint } from './builders.ts';

const ROUTER = hex('0200000000fe');
export const filled = (length, byte = 0x5a) => new Uint8Array(length).fill(byte);

/** An Ethernet frame. `typed` starts at the EtherType, and `host` is the last byte of the source address. */
export const framed = (typed, { vlan = undefined, host = SOURCE[5], to = DESTINATION } = {}) =>
  join(to, SOURCE.with(5, host), vlan === undefined ? [] : join(hex('8100'), uint(2, 0x8000 | vlan)), typed);

/** From the EtherType on, like `apdu`, with the fields of the header as they are given. */
export function apduWith(pdu, { appId = 0x3001, length = 8 + pdu.length, reserved1 = 0, reserved2 = 0 }) {
  const fields = [appId, length, reserved1, reserved2].map((field) => uint(2, field));
  return join(apdu(pdu).subarray(0, 2), ...fields, pdu);
}

/** The size counts all that follows the EtherType, after the frame has been padded. */
export function prp(typed, sequence, lan, options = {}) {
  const padded = join(typed, new Uint8Array(Math.max(0, 48 - typed.length)));
  const lanAndSize = ((0xa + lan) << 12) | (padded.length - 2 + 6);
  return framed(join(padded, uint(2, sequence), uint(2, lanAndSize), hex('88fb')), options);
}

export const hsr = (typed, sequence, lan, options = {}) =>
  framed(join(hex('892f'), uint(2, (lan << 12) | (typed.length + 4)), uint(2, sequence), typed), options);

/** From the EtherType on. `part` is { id, offset, more } for a fragment. */
export function ipv4(protocol, payload, { host = 1, options = hex(''), part = undefined } = {}) {
  const { id = 0, offset = 0, more = false } = part ?? {};
  const header = join(
    [0x45 + options.length / 4, 0],
    uint(2, 20 + options.length + payload.length),
    uint(2, id),
    uint(2, (more ? 0x2000 : 0) | (offset / 8)),
    [32, protocol, 0, 0, 192, 0, 2, host, 233, 252, 0, 1],
    options,
  );
  const total = header.reduce((sum, byte, i) => sum + (i % 2 === 0 ? 256 * byte : byte), 0);
  header.set(uint(2, 0xffff - (total % 0xffff)), 10);
  return join(hex('0800'), header, payload);
}

/** Like `ipv4`. It always has a header of hop-by-hop options. */
export function ipv6(protocol, payload, { host = 1, part = undefined } = {}) {
  const fragment = part
    ? join([protocol, 0], uint(2, part.offset | Number(part.more)), uint(4, part.id))
    : [];
  const rest = join([part ? 44 : protocol], hex('00 0104 00000000'), fragment, payload);
  return join(
    hex('86dd 60000000'),
    uint(2, rest.length),
    [0, 32],
    hex('20010db8 00000000 00000000 000000'),
    [host],
    hex('ff3e0000 00000000 00000000 00000001'),
    rest,
  );
}

/** The packets that carry a payload in pieces of 48 bytes. */
export const fragments = (ip, protocol, payload, id = 7) =>
  Array.from({ length: Math.ceil(payload.length / 48) }, (_, i) =>
    ip(protocol, payload.subarray(48 * i, 48 * i + 48), {
      part: { id, offset: 48 * i, more: 48 * i + 48 < payload.length },
    }),
  );

export const udp = (data, port = 102) =>
  join(hex('c350'), uint(2, port), uint(2, 8 + data.length), hex('0000'), data);

/** An IEC 61850-90-5 session packet. `extra` is added to each PDU's length, as libiec61850 adds 2. */
export function session(pdus, options = {}) {
  const { version = 2, iv = [], cipher = 0, simulation = 0, extra = 0, trailer = [] } = options;
  const isSv = pdus[0][0] === 0x60;
  const elements = pdus.map((pdu) =>
    join([isSv ? 0x82 : 0x81, simulation], hex('3001'), uint(2, pdu.length + extra), pdu),
  );
  const payload = options.payload ?? join(...elements);
  const keys = version === 1 ? join([cipher, 0], uint(4, 1)) : join(uint(4, 1), [iv.length], iv);
  const header = join(uint(4, 0), uint(2, version), hex('6553f100 003c'), keys);
  const rest = join(header, uint(4, payload.length), payload, trailer);
  const type = options.type ?? (isSv ? 0xa2 : 0xa1);
  return join(hex('0140'), [type, header.length + 6, 0x80, header.length + 4], uint(4, rest.length), rest);
}

export const routed = (pdus, options = {}) => framed(ipv4(17, udp(session(pdus, options)), options));

/** The GRE payload of each type of ERSPAN. `words` replaces the first four bytes of its header. */
export const ERSPAN = {
  I: (frame) => join(hex('0000 88be'), frame),
  II: (frame, words = '1000 0001') => join(hex(`1000 88be 00000001 ${words} 00000000`), frame),
  III: (frame, words = '2000 0001') => join(hex(`1000 22eb 00000001 ${words} 00000064 0000 8000`), frame),
  'III with a subheader': (frame) =>
    join(hex('1000 22eb 00000001 2000 0001 00000064 0000 8001 0c000000 00000000'), frame),
};

export const overIp = (gre, ip = ipv4) => framed(ip(47, gre), { host: 0xfd, to: ROUTER });

/** The parts of an IEC 62351-6 extension, without its outer tag. */
export const keyAndMac = (macBytes, ivBytes = 0) =>
  join(
    element(
      0xa4,
      hex('800101 81046553f100 82013c'),
      ivBytes ? element(0x83, filled(ivBytes)) : [],
      hex('840101'),
    ),
    element(0x85, filled(macBytes)),
  );
