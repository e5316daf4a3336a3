/* Powers of fixed bases by Lim and Lee's comb (Crypto 1994), with ten teeth: five for each lane. An exponent
 * of B bits costs each lane B / 10 multiplications, and all the exponents of a product share as many
 * squarings. Both lanes of `m` hold the same modulus. */
#ifndef SG_POWER_TABLE_H
#define SG_POWER_TABLE_H

#include "bignum/montgomery.h"

#define SG_LANE_TEETH 5
#define SG_POWER_TABLE_BYTES(modulus_bytes) ((size_t)(2 << SG_LANE_TEETH) * (modulus_bytes))

/* A base, given by its table, and what to raise it to. */
typedef struct {
  const uint8_t *table;
  const uint32_t *exponent;
} sg_term;

/* A table serves only exponents of the number of words that it was made for. */
void sg_power_table(uint8_t *table, const uint32_t *base, size_t exponent_words, const sg_moduli *m);
/* The product of the terms, of which there is at least one. */
void sg_power_product_var(uint32_t *out, const sg_term *terms, size_t count, size_t exponent_words,
                          const sg_moduli *m);

#endif
