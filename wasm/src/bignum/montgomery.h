/* Exponentiation on top of any kernel. The Montgomery form of x is x R mod n. */
#ifndef SG_MONTGOMERY_H
#define SG_MONTGOMERY_H

#include "bignum/kernel.h"

/* R^2 mod n; multiplying by it gives a number's Montgomery form. */
void sg_pair_radix_squared(sg_pair *out, const sg_moduli *m);

/* The least residues of a / R, which undoes the Montgomery form. */
void sg_pair_leave(uint32_t *x0, uint32_t *x1, const sg_pair *a, const sg_moduli *m);

/* x[lane] = x[lane]^exponent[lane] mod n, on plain numbers; exponents have m->words words. Windows are fixed
 * and the table is read through masks. */
void sg_power(uint32_t *x0, uint32_t *x1, const uint32_t *exponent0, const uint32_t *exponent1,
              const sg_pair *radix_squared, const sg_moduli *m);

#endif
