// The parts that MACs share when the sender and all its receivers hold one key. A stream that has room for the
// extension of IEC 62351-6 gets that. Any other gets the nonce and the tag alone, under one key for the whole run.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core } from '../../../../wasm/index.ts';
import { joined, sameBytes, uintBytes, type Bytes } from '../../../base/bytes.ts';
import { choice } from '../../../base/parameter.ts';
import type { Keyring } from '../../keys/keyring.ts';
import type { Context, Stream } from '../../protocol.ts';
import { PLAIN } from '../../traits.ts';
import { hexOf, textTranscript } from '../../transcripts/transcript-format.ts';
import type { GroupMac } from './group-mac.ts';
import { extensionBytes, extensionParts, extensionProtocol } from './iec62351.ts';
import { statelessProtocol, type Signer } from './stateless.ts';

interface Params {
  tagBits: number;
}

function signerOf(mac: GroupMac, { tagBits }: Params, core: Core, key: Bytes): Signer {
  const { nonceBytes } = mac;
  const size = nonceBytes + tagBits / 8;
  // `subarray` would give a short array a buffer of its own, which takes as long as the hashing.
  const seal = (nonce: Bytes, message: Bytes) =>
    joined(nonce, mac.tag(core, key, message, nonce).slice(0, tagBits / 8));
  return {
    size,
    sign: (message, serial) => seal(uintBytes(serial, nonceBytes), message),
    verify(message, sealed) {
      if (sealed.length !== size) return 'length';
      return sameBytes(seal(sealed.slice(0, nonceBytes), message), sealed) ? 'ok' : 'mac';
    },
    signWork: (bytes) => mac.work('sign', bytes),
    verifyWork: (bytes) => mac.work('verify', bytes),
  };
}

export function groupKeyScheme(mac: GroupMac) {
  const { keyBytes, nonceBytes, explanation } = mac;
  const wholeBits = mac.tagBits.at(-1)!;
  const keyOf = (keys: Keyring) => keys.secret('group').slice(0, keyBytes);
  return {
    capabilities: { proves: 'group', signature: false, iec62351: true } as const,
    params: z.strictObject({
      tagBits: choice(mac.tagBits, {
        title: 'Tag length',
        unit: 'bits',
        default: wholeBits,
        description: 'One of the lengths that IEC 62351-6 allows.',
      }),
    }),
    detail: ({ tagBits }: Params) => (tagBits === wholeBits ? 'one key' : `${tagBits}-bit tag`),
    traits({ tagBits }: Params, { securedFrames }: Stream) {
      const heldBytes = keyBytes * (securedFrames ? 2 : 1);
      return {
        securityBits: tagBits,
        authenticatorBytes: securedFrames ? extensionBytes(mac, tagBits / 8) : nonceBytes + tagBits / 8,
        signerBytes: heldBytes,
        verifierBytes: heldBytes,
        qualities: PLAIN,
      };
    },
    anatomy({ tagBits }: Params, size: number) {
      const nonce = { name: 'nonce', bytes: nonceBytes, meaning: 'The sender’s count of its messages' };
      const tag = { name: 'tag', bytes: tagBits / 8, meaning: mac.tagMeaning };
      const bare = nonceBytes > 0 ? [nonce, tag] : [tag];
      return { explanation, parts: size > nonceBytes + tag.bytes ? extensionParts(mac, tag.bytes) : bare };
    },
    open(params: Params, context: Context) {
      const { keys, stream } = context;
      return stream.securedFrames
        ? extensionProtocol(mac, params.tagBits / 8, stream.securedFrames, context)
        : statelessProtocol(signerOf(mac, params, keys.core, keyOf(keys)), stream.maxPayloadBytes);
    },
    transcript: textTranscript({
      publicKey: z.strictObject({ sharedKey: hexOf(keyBytes) }),
      prepare(params: Params, keys) {
        const key = keyOf(keys);
        const { sign } = signerOf(mac, params, keys.core, key);
        return { params, publicKey: { sharedKey: bytesToHex(key) }, sign };
      },
      verifier:
        (params, { sharedKey }, core) =>
        (text, tag) =>
          signerOf(mac, params, core, sharedKey).verify(text, tag, 0),
    }),
  };
}
