// Certificates are modelled by their size and by the cost of checking their issuer's signature, which is
// ECDSA on P-256 whatever the lane's scheme.
import { hashing, operation } from '../../auth/work.ts';

const curve = 'P-256';

export const CHECK_CERTIFICATE = operation('ecdsa.verify', { curve }, [
  hashing(128),
  operation('curve.doubleBase', { curve }, []),
]);
