#include "ec/field.h"

enum { LIMBS = SG_FIELD_LIMBS, BITS = SG_FIELD_LIMB_BITS, MASK = SG_FIELD_LIMB_MASK, TOP = LIMBS - 1 };

/* p = 2^256 - 2^224 + 2^192 + 2^96 - 1, from FIPS 186-4, D.1.2.3. Each term is one limb, so that where the
 * functions below are inlined for p, a multiple of it costs five shifts and no multiplication. */
const sg_field sg_p256_p = {
    .modulus = {{0xffffffff, 0xffffffff, 0xffffffff, 0x00000000, 0x00000000, 0x00000000, 0x00000001,
                 0xffffffff}},
    .limbs = {{-1, 0, 0, 1 << 9, 0, 0, 1 << 18, -(1 << 21), 1 << 24}},
    .radix_squared = {{0x00000c00, 0x00000000, 0x1fff0000, 0x1fdfffff, 0x1fbfffff, 0x1fffffff, 0x1fffffff,
                       0x1ffffffe, 0x00000013}},
    .negated_inverse = 1,
};

const sg_field sg_p256_n = {
    .modulus = {{0xfc632551, 0xf3b9cac2, 0xa7179e84, 0xbce6faad, 0xffffffff, 0xffffffff, 0x00000000,
                 0xffffffff}},
    .limbs = {{0x1c632551, 0x1dce5617, 0x05e7a13c, 0x0df55b4e, 0x1ffffbce, 0x1fffffff, 0x0003ffff, 0x1fe00000,
               0x00ffffff}},
    .radix_squared = {{0x148d9ef5, 0x0f4e7f75, 0x14c6a651, 0x03f8b765, 0x165861f1, 0x1256d7d8, 0x1c185b23,
                       0x0d4cab0f, 0x0084b655}},
    .negated_inverse = 0x0e00bc4f,
};

void sg_residue_store(sg_u256 *out, const sg_residue *a, const sg_field *field) {
  /* Word i begins 3i bits into limb i, and ends in the next limb. */
  for (int i = 0; i < SG_FIELD_WORDS; i++)
    out->word[i] = (uint32_t)a->limb[i] >> 3 * i | (uint32_t)a->limb[i + 1] << (BITS - 3 * i);
  const uint32_t *m = field->modulus.word, negative = (uint32_t)(a->limb[TOP] >> 31);
  uint32_t above = (uint32_t)(a->limb[TOP] >> 256 % BITS);
  above += sg_words_add_masked(out->word, out->word, m, negative, SG_FIELD_WORDS);
  sg_words_reduce_once(out->word, out->word, above, m, SG_FIELD_WORDS);
}

/* Sums the columns of a b + q m in turn, and chooses each limb of q so that its column vanishes. */
SG_INLINE void multiply(sg_residue *out, const sg_residue *a, const sg_residue *b, bool square,
                        const sg_field *field) {
  const int32_t *m = field->limbs.limb;
  int64_t q[LIMBS], carry = 0;
#pragma GCC unroll 17
  for (int k = 0; k <= 2 * TOP; k++) {
    const int first = k < LIMBS ? 0 : k - TOP, last = k - first;
    int64_t column = 0;
#pragma GCC unroll 9
    for (int i = first; i <= last; i++)
      if (!square || i < k - i) column += (int64_t)a->limb[i] * b->limb[k - i];
    if (square) column = 2 * column + (k % 2 == 0 ? (int64_t)a->limb[k / 2] * a->limb[k / 2] : 0);
#pragma GCC unroll 9
    for (int i = first; i <= last; i++)
      if (i < k) column += q[i] * m[k - i];
    column += carry;
    if (k < LIMBS) {
      q[k] = (int64_t)((uint64_t)column * field->negated_inverse & MASK);
      column += q[k] * m[0];
    } else {
      /* No later column reads this limb of a or b. */
      out->limb[k - LIMBS] = (int32_t)(column & MASK);
    }
    carry = column >> BITS;
  }
  out->limb[TOP] = (int32_t)carry;
}

/* The last limbs tell how often 2^256 goes into the sum. Taking away m as often leaves a value within 2^238
 * of [0, 2^256). */
SG_INLINE void combine(sg_residue *out, int64_t j, const sg_residue *a, int64_t k, const sg_residue *b,
                       const sg_field *field) {
  const int64_t times = (j * a->limb[TOP] + k * b->limb[TOP]) >> 256 % BITS;
  int64_t column = 0;
#pragma GCC unroll 9
  for (int i = 0; i < LIMBS; i++, column >>= BITS) {
    column += j * a->limb[i] + k * b->limb[i] - times * field->limbs.limb[i];
    out->limb[i] = (int32_t)(i < TOP ? column & MASK : column);
  }
}

void sg_field_mul(sg_residue *out, const sg_residue *a, const sg_residue *b, const sg_field *field) {
  multiply(out, a, b, false, field);
}

void sg_field_combine(sg_residue *out, int j, const sg_residue *a, int k, const sg_residue *b,
                      const sg_field *field) {
  combine(out, j, a, k, b, field);
}

void sg_field_enter(sg_residue *out, const sg_u256 *a, const sg_field *field) {
  sg_residue_load(out, a);
  sg_field_mul(out, out, &field->radix_squared, field);
}

void sg_field_leave(sg_u256 *out, const sg_residue *a, const sg_field *field) {
  sg_residue plain = {{1}};
  sg_field_mul(&plain, &plain, a, field);
  sg_residue_store(out, &plain, field);
}

void sg_mul_p(sg_residue *out, const sg_residue *a, const sg_residue *b) {
  multiply(out, a, b, false, &sg_p256_p);
}

void sg_sqr_p(sg_residue *out, const sg_residue *a) {
  multiply(out, a, a, true, &sg_p256_p);
}

void sg_combine_p(sg_residue *out, int j, const sg_residue *a, int k, const sg_residue *b) {
  combine(out, j, a, k, b, &sg_p256_p);
}

void sg_sub_p(sg_residue *out, const sg_residue *a, const sg_residue *b) {
  combine(out, 1, a, -1, b, &sg_p256_p);
}

bool sg_is_zero_p_var(const sg_residue *a) {
  /* It would be 0 or p, so the first limb nearly always decides. */
  if (a->limb[0] != 0 && a->limb[0] != MASK) return false;
  sg_u256 least;
  sg_residue_store(&least, a, &sg_p256_p);
  return sg_words_equal(least.word, sg_zero, SG_FIELD_WORDS);
}
