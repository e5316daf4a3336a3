#include "bignum/montgomery.h"

void sg_pair_radix_squared(sg_pair *out, const sg_moduli *m) {
  /* From 2^B - n, which is 2^B mod n, double up to 2R: the Montgomery form of 2. */
  sg_words doubled[2];
  for (int lane = 0; lane < 2; lane++) {
    uint32_t *x = doubled[lane];
    sg_words_sub(x, sg_zero, m->n[lane], m->words);
    for (size_t bit = 32 * m->words; bit <= m->radix_bits; bit++)
      sg_words_add_mod(x, x, x, m->n[lane], m->words);
  }
  sg_pair two;
  sg_pair_load(&two, doubled[0], doubled[1], m);

  /* R^2 is the Montgomery form of 2^(log2 R). */
  *out = two;
  for (int bit = 30 - __builtin_clz((unsigned)m->radix_bits); bit >= 0; bit--) {
    sg_pair_sqr(out, out, m);
    if (m->radix_bits >> bit & 1) sg_pair_mul(out, out, &two, m);
  }
}

void sg_pair_leave(uint32_t *x0, uint32_t *x1, const sg_pair *a, const sg_moduli *m) {
  sg_pair plain;
  sg_pair_load(&plain, sg_one, sg_one, m);
  sg_pair_mul(&plain, &plain, a, m);
  sg_pair_store(x0, x1, &plain, m);
}

_Static_assert(32 % SG_WINDOW_BITS == 0, "a window must not straddle two words");

static uint32_t window_at(const uint32_t *exponent, size_t bit) {
  return exponent[bit / 32] >> bit % 32 & (SG_WINDOW_SIZE - 1);
}

void sg_power(uint32_t *x0, uint32_t *x1, const uint32_t *exponent0, const uint32_t *exponent1,
              const sg_pair *radix_squared, const sg_moduli *m) {
  sg_pair table[SG_WINDOW_SIZE], result, factor;
  sg_pair_load(&factor, sg_one, sg_one, m);
  sg_pair_mul(&table[0], &factor, radix_squared, m);
  sg_pair_load(&factor, x0, x1, m);
  sg_pair_mul(&table[1], &factor, radix_squared, m);
  for (size_t i = 2; i < SG_WINDOW_SIZE; i += 2) {
    sg_pair_sqr(&table[i], &table[i / 2], m);
    sg_pair_mul(&table[i + 1], &table[i], &table[1], m);
  }

  size_t bit = 32 * m->words - SG_WINDOW_BITS;
  sg_pair_select(&result, table, window_at(exponent0, bit), window_at(exponent1, bit), m);
  while (bit > 0) {
    bit -= SG_WINDOW_BITS;
    for (int i = 0; i < SG_WINDOW_BITS; i++) sg_pair_sqr(&result, &result, m);
    sg_pair_select(&factor, table, window_at(exponent0, bit), window_at(exponent1, bit), m);
    sg_pair_mul(&result, &result, &factor, m);
  }
  sg_pair_leave(x0, x1, &result, m);
}
