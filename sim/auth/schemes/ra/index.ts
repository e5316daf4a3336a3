// Yavuz, "An Efficient Real-Time Broadcast Authentication Scheme for Command and Control Messages", IEEE
// TIFS 2014. A signature is r ‖ s, where s is a one-time token times one precomputed RSA signature for
// each part of the time and each field. Departures: tokens are bound to the leading parts of the time,
// without which a signature could be replayed a minute later; hashes are separated by role; and on the
// wire the time, six bytes of milliseconds, goes first.
import { rsaPublicBytes } from '../../rsa-key.ts';
import { defineScheme } from '../../scheme.ts';
import { params } from './params.ts';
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
  open,
  publicKeyBytes: (chosen) => rsaPublicBytes(chosen) + chosen.nonceBytes,
  transcript,
});
