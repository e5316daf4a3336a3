// A certificate is modelled by its size and by the cost of checking its issuer's signature. The issuer signs with
// ECDSA on P-256, whatever the lane's scheme.
import type { Scheme } from '../scheme.ts';
import { hashing, operation, type Work } from '../work.ts';

const curve = 'P-256';
const ISSUER_SIGNATURE_BYTES = 64;
const CHECK_WORK = operation('ecdsa.verify', { curve }, [
  hashing(128),
  operation('curve.doubleBase', { curve }, []),
]);

export interface Certificate {
  bytes: number;
  checkWork: Work;
}

/** `fieldBytes` is what the certificate's format holds besides the subject's key and the issuer's signature. */
export const certificateOf = (
  { scheme, params }: { scheme: Scheme; params: Record<string, unknown> },
  fieldBytes: number,
): Certificate => ({
  bytes: fieldBytes + (scheme.publicKeyBytes?.(params) ?? 0) + ISSUER_SIGNATURE_BYTES,
  checkWork: CHECK_WORK,
});
