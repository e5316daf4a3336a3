// Yavuz, "An Efficient Real-Time Broadcast Authentication Scheme for Command and Control Messages", IEEE
// TIFS 2014. A signature is r ‖ s, where s is a one-time token times one precomputed RSA signature for
// each part of the time and each field. As in the paper's Remark 2, tokens are bound to the leading parts of
// the time. Departures: the fields are a template's hash and a code, or a digest, so that they cover the whole
// message (fields.ts); hashes are separated by role; and on the wire the time goes first (preamble.ts).
import { rsaPublicBytes, rsaTraits } from '../../keys/rsa-key.ts';
import { defineScheme } from '../../scheme.ts';
import { fieldsFor } from './fields.ts';
import { params } from './params.ts';
import { preambleOf, preambleParts } from './preamble.ts';
import { open } from './protocol.ts';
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
    const fields = fieldsFor(chosen, stream);
    const plain = rsaTraits(chosen, preambleOf(fields).size + nonceBytes + k);
    const precomputed = k * fields.tableEntries(epochParts) + (nonceBytes + k) * poolTokens;
    return {
      ...plain,
      signerBytes: plain.signerBytes! + nonceBytes + precomputed,
      verifierBytes: plain.verifierBytes + nonceBytes,
    };
  },
  anatomy: ({ nonceBytes, modulusBits }, size) => ({
    explanation:
      'The signer keeps an RSA signature for every value of every field and of each fast part of the time, and a pool of signed random nonces. To sign, it multiplies one such token by the entries that the message has. The verifier raises the product to e and compares it with the product of the hashes. The token, used once, hides the entries.',
    parts: [
      ...preambleParts(size - nonceBytes - modulusBits / 8),
      { name: 'r', bytes: nonceBytes, meaning: 'The nonce of the token that it used up' },
      { name: 's', bytes: modulusBits / 8, meaning: 'The token times the table entries, mod n' },
    ],
  }),
  open,
  publicKeyBytes: (chosen) => rsaPublicBytes(chosen) + chosen.nonceBytes,
  transcript,
});
