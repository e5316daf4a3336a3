/* Remainders and inverses of plain numbers, for moduli that the kernel cannot take: short, even, or with the
 * top bit clear. A modulus has at least two words, and its last is not 0. */
#ifndef SG_DIVISION_H
#define SG_DIVISION_H

#include "bignum/words.h"

/* Leaves x mod n in the first `words` of the `count` >= `words` words of x, and zeros in the rest. */
void sg_reduce_var(uint32_t *x, size_t count, const uint32_t *n, size_t words);

/* 1 / a mod n, for an odd n and an a below it with no factor in common. The output may be `a`. */
void sg_invert_var(uint32_t *out, const uint32_t *a, const uint32_t *n, size_t words);

/* Shifts right by 1 to 31 bits, with `top` as the word above the last. */
void sg_shift_right(uint32_t *x, uint32_t top, unsigned bits, size_t words);

/* Bit i of a number of `words` words; 0 beyond its end. */
static inline uint32_t sg_bit(const uint32_t *x, size_t i, size_t words) {
  return i / 32 < words ? x[i / 32] >> i % 32 & 1 : 0;
}

#endif
