/* WebAssembly has no carry-less multiplication, so products come from tables, as on the ad hoc paper's PDA.
 */
#include "ec/binary_field.h"
#include "lanes.h"

#define MAX_LIMBS 4
#define LIMBS(degree) ((degree) / 64 + 1)

/* Adds t z^shift. */
SG_INLINE void add_shifted(uint64_t *c, uint64_t t, unsigned shift) {
  c[shift / 64] ^= t << shift % 64;
  if (shift % 64 != 0) c[shift / 64 + 1] ^= t >> (64 - shift % 64);
}

/* Adds t z^shift (z^k3 + z^k2 + z^k1 + 1). A trinomial has k2 = k3, so that those terms cancel. */
SG_INLINE void fold(uint64_t *c, uint64_t t, unsigned shift, unsigned k1, unsigned k2, unsigned k3) {
  add_shifted(c, t, shift);
  add_shifted(c, t, shift + k1);
  add_shifted(c, t, shift + k2);
  add_shifted(c, t, shift + k3);
}

/* Every k is more than 64 below m, so a limb folds only into lower ones. */
SG_INLINE void reduce(sg_coordinate *out, const uint64_t *product, unsigned m, unsigned k1, unsigned k2,
                      unsigned k3) {
  const unsigned limbs = LIMBS(m);
  uint64_t c[2 * MAX_LIMBS];
  for (unsigned i = 0; i < 2 * limbs; i++) c[i] = product[i];
#pragma GCC unroll 4
  for (unsigned i = 2 * limbs - 1; i >= limbs; i--) fold(c, c[i], 64 * i - m, k1, k2, k3);
  const uint64_t top = c[limbs - 1] >> m % 64;
  c[limbs - 1] ^= top << m % 64;
  fold(c, top, 0, k1, k2, k3);
  for (unsigned i = 0; i < MAX_LIMBS; i++) out->limb[i] = i < limbs ? c[i] : 0;
}

#define FIELD(m, k1, k2, k3)                                                                                 \
  static void reduce##m(sg_coordinate *out, const uint64_t *product) {                                       \
    reduce(out, product, m, k1, k2, k3);                                                                     \
  }                                                                                                          \
  const sg_binary_field sg_gf##m = {m, LIMBS(m), reduce##m}

/* The polynomials of SEC 2. */
FIELD(113, 9, 0, 0);
FIELD(131, 2, 3, 8);
FIELD(163, 3, 6, 7);
FIELD(193, 15, 0, 0);
FIELD(233, 74, 0, 0);

/* Lopez and Dahab's comb with a window of four bits. Every field leaves three bits of its last limb free. */
SG_INLINE void multiply(uint64_t *product, const uint64_t *a, const uint64_t *b, size_t limbs) {
  uint64_t table[16][MAX_LIMBS], c[2 * MAX_LIMBS] = {0};
  for (size_t j = 0; j < limbs; j++) {
    const uint64_t below = j > 0 ? b[j - 1] : 0;
    uint64_t entry[16] = {0, b[j]};
    for (unsigned shift = 1; shift < 4; shift++) entry[1 << shift] = b[j] << shift | below >> (64 - shift);
#pragma GCC unroll 16
    for (unsigned u = 0; u < 16; u++) table[u][j] = entry[u & 1] ^ entry[u & 2] ^ entry[u & 4] ^ entry[u & 8];
  }
#pragma GCC unroll 1
  for (int shift = 60; shift >= 0; shift -= 4) {
    for (size_t i = 2 * limbs - 1; i > 0; i--) c[i] = c[i] << 4 | c[i - 1] >> 60;
    c[0] <<= 4;
    for (size_t i = 0; i < limbs; i++)
      for (size_t j = 0; j < limbs; j++) c[i + j] ^= table[a[i] >> shift & 15][j];
  }
  for (size_t i = 0; i < 2 * limbs; i++) product[i] = c[i];
}

void sg_gf_mul(sg_coordinate *out, const sg_coordinate *a, const sg_coordinate *b,
               const sg_binary_field *field) {
  uint64_t product[2 * MAX_LIMBS];
  if (field->limbs == 2)
    multiply(product, a->limb, b->limb, 2);
  else if (field->limbs == 3)
    multiply(product, a->limb, b->limb, 3);
  else
    multiply(product, a->limb, b->limb, 4);
  field->reduce(out, product);
}

/* Squaring moves bit i to bit 2i. */
void sg_gf_square(sg_coordinate *out, const sg_coordinate *a, const sg_binary_field *field) {
  uint64_t product[2 * MAX_LIMBS];
  for (size_t i = 0; i < field->limbs; i++) {
    sg_u64x2 x = {a->word[2 * i], a->word[2 * i + 1]};
    x = (x | x << 16) & 0x0000ffff0000ffff;
    x = (x | x << 8) & 0x00ff00ff00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
    x = (x | x << 2) & 0x3333333333333333;
    x = (x | x << 1) & 0x5555555555555555;
    memcpy(product + 2 * i, &x, sizeof x);
  }
  field->reduce(out, product);
}

/* Itoh and Tsujii: 1 / a is the square of a^(2^(m-1) - 1), and `power` is a^(2^ones - 1) throughout. */
void sg_gf_invert(sg_coordinate *out, const sg_coordinate *a, const sg_binary_field *field) {
  const unsigned wanted = field->degree - 1;
  sg_coordinate power = *a;
  for (int bit = 30 - __builtin_clz(wanted); bit >= 0; bit--) {
    sg_coordinate shifted = power;
    for (unsigned ones = wanted >> (bit + 1); ones > 0; ones--) sg_gf_square(&shifted, &shifted, field);
    sg_gf_mul(&power, &power, &shifted, field);
    if (wanted >> bit & 1) {
      sg_gf_square(&power, &power, field);
      sg_gf_mul(&power, &power, a, field);
    }
  }
  sg_gf_square(out, &power, field);
}
