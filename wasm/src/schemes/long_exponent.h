/* RSA whose exponent is the least prime above 2^(8k). Being a prime above n, it shares no factor with phi(n),
 * so anyone can see that x^e is a permutation. A key's own e is ignored. */
#ifndef SG_LONG_EXPONENT_H
#define SG_LONG_EXPONENT_H

#include "schemes/rsa.h"

/* As sg_rsa_forward and sg_rsa_invert. */
void sg_long_forward(uint32_t *out, const uint32_t *x, const sg_rsa_verifier *verifier);
sg_error sg_long_invert(uint8_t *out, const uint8_t *x, const sg_rsa_signer *signer);

#endif
