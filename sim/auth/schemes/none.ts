// No authentication. This is the baseline that shows what the network alone costs.
import { z } from 'zod';
import { defineScheme } from '../scheme.ts';
import { stackedPath } from './common/stacked-path.ts';
import { statelessProtocol, type Signer } from './common/stateless.ts';
import { PLAIN } from '../traits.ts';
import { hashBlocks } from '../work.ts';
import { textTranscript } from '../transcripts/transcript-format.ts';

const signer: Signer = {
  size: 0,
  sign: () => new Uint8Array(),
  verify: (_, signature) => (signature.length === 0 ? 'ok' : 'length'),
  signWork: () => hashBlocks(0),
  verifyWork: () => hashBlocks(0),
};

export const none = defineScheme({
  id: 'none',
  name: 'Unsigned',
  summary: 'No authentication: every message is believed.',
  color: '#7a8494',
  capabilities: { proves: 'nothing', signature: false },
  params: z.strictObject({}),
  priced: {},
  detail: () => '',
  traits: () => ({
    securityBits: 0,
    authenticatorBytes: 0,
    signerBytes: 0,
    verifierBytes: 0,
    qualities: { ...PLAIN, timeless: 'no' },
  }),
  anatomy: () => ({ explanation: 'Nothing is added and nothing is checked.', parts: [] }),
  open: () => ({ ...statelessProtocol(signer, 0), coveredBits: 0, operations: { sender: [], receiver: [] } }),
  path: (_, anyKeys) => stackedPath(() => signer, anyKeys),
  transcript: textTranscript({
    publicKey: z.strictObject({}),
    prepare: () => ({ params: {}, publicKey: {}, sign: signer.sign }),
    verifier: () => (message, signature) => signer.verify(message, signature, 0),
  }),
});
