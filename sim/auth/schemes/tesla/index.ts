// TESLA (Perrig et al., RFC 4082). A message of interval i carries a MAC under K′_i = F′(K_i), and K_i is
// disclosed d intervals later; K_(i−1) = F(K_i) leads back to a commitment K_0. Here F is SHA-256 and
// F′(K) is HMAC(K, 01). Departures: receivers hold K_0 from the start; the MAC also covers the interval
// and the disclosed key; and a key that some message needs is also disclosed in a packet of its own.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { joined, sameBytes, uintBytes } from '../../../base/bytes.ts';
import { defineScheme } from '../../scheme.ts';
import { PLAIN } from '../../traits.ts';
import { defineTranscript, hexOf, textItems, textMessage } from '../../transcripts/transcript-format.ts';
import {
  authenticate,
  AUTHENTICATOR_BYTES,
  chainOf,
  checkMac,
  earlierKey,
  intervalIn,
  KEY_BYTES,
  keyIn,
  LONGEST_CHAIN,
  macKey,
} from './chain.ts';
import { params } from './params.ts';
import { open } from './protocol.ts';

export const tesla = defineScheme({
  id: 'tesla',
  name: 'TESLA',
  summary: 'A MAC whose key is disclosed later, so every message waits before it can be verified.',
  color: '#65a33c',
  capabilities: { proves: 'sender', signature: false, disclosesKeys: true },
  params,
  priced: { 'tesla.sign': [], 'tesla.verify': [] },
  detail: ({ intervalMs }) => `${intervalMs} ms keys`,
  // The signer holds a minute of its chain.
  traits: ({ intervalMs }) => ({
    securityBits: 256,
    authenticatorBytes: AUTHENTICATOR_BYTES,
    signerBytes: KEY_BYTES * Math.ceil(60_000 / intervalMs),
    verifierBytes: KEY_BYTES,
    qualities: { ...PLAIN, clockFree: 'no', immediate: 'no', timeless: 'no', lossTolerant: 'partly' },
  }),
  anatomy: () => ({
    explanation:
      'The sender makes a MAC with a key that only it knows yet, and discloses the key a few intervals later. A receiver keeps the message only if it came before that, hashes the key back to one it trusts, and then checks the MAC.',
    parts: [
      { name: 'i', bytes: 4, meaning: 'The interval in which the message was sent' },
      { name: 'key', bytes: KEY_BYTES, meaning: 'The chain key that is being disclosed' },
      { name: 'MAC', bytes: 32, meaning: 'HMAC-SHA256 under the key of interval i' },
    ],
  }),
  open,
  publicKeyBytes: () => KEY_BYTES,
  // An item stands alone, so it carries its own interval's key. That shows what a receiver checks once
  // the key is out, but not that the message arrived before then.
  transcript: defineTranscript({
    publicKey: z.strictObject({ commitment: hexOf(KEY_BYTES) }),
    message: textMessage,
    write(_, keysOf, messages) {
      const keyOf = chainOf(keysOf(0), messages + 1);
      const items = textItems(messages, (text, i) =>
        authenticate(
          keysOf(0).core,
          macKey(keysOf(0).core, keyOf(i + 1)),
          joined(uintBytes(i + 1, 4), keyOf(i + 1)),
          text,
        ),
      );
      return { params: {}, publicKey: { commitment: bytesToHex(keyOf(0)) }, items };
    },
    verifier:
      (_, { commitment }, core) =>
      ({ text }, bytes) => {
        const interval = intervalIn(AUTHENTICATOR_BYTES)(bytes);
        if (interval === undefined) return 'length';
        if (interval < 1 || interval > LONGEST_CHAIN) return 'range';
        if (!sameBytes(earlierKey(core, keyIn(bytes), interval), commitment)) return 'chain';
        return checkMac(core, macKey(core, keyIn(bytes)), bytes, text);
      },
  }),
});
