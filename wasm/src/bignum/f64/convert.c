/* Between words and limbs. */
#include "bignum/kernel.h"

static size_t limbs_for(size_t words, unsigned limb_bits) {
  size_t pass_bits = SG_ROWS * limb_bits;
  return (32 * words + SG_HEADROOM_BITS + pass_bits - 1) / pass_bits * SG_ROWS;
}

static sg_f64x2 both(double x) {
  return (sg_f64x2){x, x};
}

void sg_moduli_init(sg_moduli *m, const uint32_t *n0, const uint32_t *n1, size_t words) {
  bool wide = limbs_for(words, SG_WIDE_LIMB_BITS) <= SG_MAX_WIDE_LIMBS;
  unsigned w = wide ? SG_WIDE_LIMB_BITS : SG_NARROW_LIMB_BITS;
  double base = 1u << w;
  memcpy(m->n[0], n0, 4 * words);
  memcpy(m->n[1], n1, 4 * words);
  m->words = words;
  m->limb_bits = w;
  m->limbs = limbs_for(words, w);
  m->radix_bits = m->limbs * w;
  m->shift_down = both(1 / base);
  m->rounder = both(0x1.8p52 * base);
  m->inverse = (sg_u32x4){sg_negated_inverse(n0[0]), 0, sg_negated_inverse(n1[0]), 0} << (32 - w);
  m->digit_bias = both((0x1p20 + 0.5) * base);
  sg_pair_load(&m->n_limbs, n0, n1, m);
}

void sg_pair_load(sg_pair *out, const uint32_t *x0, const uint32_t *x1, const sg_moduli *m) {
  const unsigned w = m->limb_bits;
  const uint64_t half = 1u << (w - 1), mask = (1u << w) - 1;
  /* An integer below 2^52, set into the fraction of 2^52, becomes a double without a conversion. */
  const sg_f64x2 offset = both(0x1p52), centre = offset + (double)half;
  sg_u64x2 pending = {0, 0};
  unsigned pending_bits = 0;
  for (size_t i = 0, next = 0; i < m->limbs; i++) {
    if (pending_bits < w) {
      if (next < m->words) pending += (sg_u64x2){x0[next], x1[next]} << pending_bits;
      next++;
      pending_bits += 32;
    }
    /* Adding 2^(w-1) and taking it off the digit again carries exactly when the digit is 2^(w-1) or more. */
    pending += half;
    out->limb[i] = (sg_f64x2)((pending & mask) | (sg_u64x2)offset) - centre;
    pending >>= w;
    pending_bits -= w;
  }
}

static void store_lane(uint32_t *out, const sg_pair *a, int lane, const sg_moduli *m) {
  int64_t pending = 0;
  unsigned pending_bits = 0;
  for (size_t i = 0, next = 0; i < m->limbs; i++) {
    pending += (int32_t)a->limb[i][lane] * ((int64_t)1 << pending_bits);
    pending_bits += m->limb_bits;
    if (pending_bits >= 32) {
      if (next < m->words) out[next++] = (uint32_t)pending;
      pending >>= 32;
      pending_bits -= 32;
    }
  }
  /* -n < a < n, so all that is left is the sign. */
  sg_words_add_masked(out, out, m->n[lane], (uint32_t)(pending >> 63), m->words);
}

void sg_pair_store(uint32_t *x0, uint32_t *x1, const sg_pair *a, const sg_moduli *m) {
  store_lane(x0, a, 0, m);
  store_lane(x1, a, 1, m);
}

void sg_pair_select(sg_pair *out, const sg_pair table[SG_WINDOW_SIZE], uint32_t index0, uint32_t index1,
                    const sg_moduli *m) {
  const sg_u32x4 wanted = {index0, index0, index1, index1};
  for (size_t i = 0; i < m->limbs; i += SG_ROWS) {
    sg_u32x4 chosen[SG_ROWS] = {0}, index = {0};
    for (size_t entry = 0; entry < SG_WINDOW_SIZE; entry++, index += 1) {
      sg_u32x4 mask = (sg_u32x4)(index == wanted);
      for (size_t j = 0; j < SG_ROWS; j++) chosen[j] |= (sg_u32x4)table[entry].limb[i + j] & mask;
    }
    for (size_t j = 0; j < SG_ROWS; j++) out->limb[i + j] = (sg_f64x2)chosen[j];
  }
}
