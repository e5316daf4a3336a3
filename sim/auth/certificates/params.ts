// The parameters of certificates. A scenario sets them for all its lanes, and each lane may set its own.
import type { z } from 'zod';
import { choice } from '../../base/parameter.ts';

/** The schemes that an issuer can sign with, each with its parameter sets from the weakest to the strongest. */
export const ISSUERS = {
  ecdsa: [{ poolTokens: 0 }],
  ed25519: [{}],
  rsa: [{ modulusBits: 2048 }, { modulusBits: 3072 }, { modulusBits: 4096 }],
  falcon: [{ degree: 512 }, { degree: 1024 }],
  'ml-dsa': [{ level: 44 }, { level: 65 }, { level: 87 }],
};
export type IssuerId = keyof typeof ISSUERS;

export const certificateParams = {
  issuer: choice(['auto', ...(Object.keys(ISSUERS) as IssuerId[])], {
    title: 'Certificate issuer',
    default: 'auto',
    description:
      'The scheme that signs a lane’s certificates. With auto it is post-quantum for a post-quantum lane or a hybrid certificate, and otherwise ECDSA. In a substation, certificates are checked before the run.',
  }),
  certificateForm: choice(['explicit', 'implicit', 'hybrid'], {
    title: 'Certificate form',
    default: 'explicit',
    description:
      'An explicit certificate has the issuer’s signature, and a hybrid one also an ECDSA signature. An implicit one (ECQV) has none, and needs a P-256 key and an ECDSA issuer.',
  }),
};

export type CertificateChoice = z.output<z.ZodObject<typeof certificateParams>>;
