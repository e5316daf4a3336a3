// Yavuz, "An Efficient Real-Time Broadcast Authentication Scheme for Command and Control Messages", IEEE
// TIFS 2014. A signature is r ‖ s, where s is a one-time token times one precomputed RSA signature for
// each part of the time and each field. Departures: tokens are bound to the leading parts of the time,
// without which a signature could be replayed a minute later; hashes are separated by role; and on the
// wire the time, six bytes of milliseconds, goes first.
import { rsaPublicBytes, rsaTraits } from '../../rsa-key.ts';
import { defineScheme } from '../../scheme.ts';
import { tableEntries } from './fields.ts';
import { params } from './params.ts';
import { open } from './protocol.ts';
import { TIME_BYTES } from './time.ts';
import { transcript } from './transcript.ts';

export const ra = defineScheme({
  id: 'ra',
  name: 'RA',
  summary: 'Rapid Authentication: signing multiplies a one-time token by precomputed RSA signatures.',
  color: '#0072b2',
  capabilities: { proves: 'sender', signature: true, reserve: 'tokens' },
  params,
  priced: {
    'ra.token': ['modulusBits'],
    'ra.sign': ['modulusBits', 'factors'],
    'ra.verify': ['modulusBits', 'exponent', 'factors'],
  },
  detail: ({ modulusBits }) => `${modulusBits} bits`,
  traits(chosen, stream) {
    const { nonceBytes, epochParts, poolTokens } = chosen;
    const k = chosen.modulusBits / 8;
    const plain = rsaTraits(chosen, TIME_BYTES + nonceBytes + k);
    const precomputed = k * tableEntries(chosen, epochParts, stream) + (nonceBytes + k) * poolTokens;
    return {
      ...plain,
      signerBytes: plain.signerBytes! + nonceBytes + precomputed,
      verifierBytes: plain.verifierBytes + nonceBytes,
    };
  },
  anatomy: ({ nonceBytes }, size) => ({
    explanation:
      'The signer keeps an RSA signature for every value of every field and of each fast part of the time, and a pool of signed random nonces. To sign, it multiplies one such token by the entries that the message has. The verifier raises the product to e and compares it with the product of the hashes. The token, used once, hides the entries.',
    parts: [
      { name: 'time', bytes: TIME_BYTES, meaning: 'When it was signed, in milliseconds since 1970' },
      { name: 'r', bytes: nonceBytes, meaning: 'The nonce of the token that it used up' },
      {
        name: 's',
        bytes: size - TIME_BYTES - nonceBytes,
        meaning: 'The token times the table entries, mod n',
      },
    ],
  }),
  open,
  publicKeyBytes: (chosen) => rsaPublicBytes(chosen) + chosen.nonceBytes,
  transcript,
});
