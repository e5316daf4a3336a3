/* Between words and limbs, and between lanes. */
#include "bignum/kernel.h"

/* A number's bytes, least significant first, with room to read or write 8 at a time past its last limb. */
#define SPACE_BYTES (SG_MAX_LIMBS * SG_WIDE_LIMB_BITS / 8 + 32)

static size_t limbs_for(size_t words, unsigned limb_bits) {
  size_t step_bits = SG_LIMB_STEP * limb_bits;
  return (32 * words + SG_HEADROOM_BITS + step_bits - 1) / step_bits * SG_LIMB_STEP;
}

static sg_f64x2 both(double x) {
  return (sg_f64x2){x, x};
}

static uint64_t read_u64(const uint8_t *bytes) {
  uint64_t x;
  memcpy(&x, bytes, 8);
  return x;
}

static double negated_inverse(const uint32_t *n, unsigned w) {
  /* One more Newton step takes it from 32 right bits to 64. */
  uint64_t inverse = sg_negated_inverse(n[0]);
  inverse *= 2 + inverse * read_u64((const uint8_t *)n);
  return (double)((int64_t)(inverse << (64 - w)) >> (64 - w));
}

void sg_moduli_init(sg_moduli *m, const uint32_t *n0, const uint32_t *n1, size_t words) {
  bool wide = limbs_for(words, SG_WIDE_LIMB_BITS) <= SG_MAX_WIDE_LIMBS;
  unsigned w = wide ? SG_WIDE_LIMB_BITS : SG_NARROW_LIMB_BITS;
  sg_words_copy(m->n[0], n0, words);
  sg_words_copy(m->n[1], n1, words);
  m->words = words;
  m->limb_bits = w;
  m->radix_limbs = limbs_for(words, w);
  m->limbs = (m->radix_limbs + SG_PASS_LIMBS - 1) / SG_PASS_LIMBS * SG_PASS_LIMBS;
  m->radix_bits = m->radix_limbs * w;
  m->base = both((double)((int64_t)1 << w));
  m->shift_down = 1 / m->base;
  m->rounder = 0x1.8p52 * m->base;
  m->inverse = (sg_f64x2){negated_inverse(n0, w), negated_inverse(n1, w)};
  sg_pair_load(&m->n_limbs, n0, n1, m);
}

void sg_pair_load(sg_pair *out, const uint32_t *x0, const uint32_t *x1, const sg_moduli *m) {
  const size_t w = m->limb_bits, count = m->limbs;
  uint8_t bytes[2][SPACE_BYTES];
  for (int lane = 0; lane < 2; lane++) {
    sg_copy(bytes[lane], (const uint8_t *)(lane == 0 ? x0 : x1), 4 * m->words);
    memset(bytes[lane] + 4 * m->words, 0, 32);
  }
  /* An integer below 2^52, set into the fraction of 2^52, becomes a double without a conversion. */
  const sg_f64x2 offset = both(0x1p52);
  const uint64_t mask = ((uint64_t)1 << w) - 1;
  sg_f64x2 carry = {0, 0};
  for (size_t i = 0, bit = 0; i < count; i++, bit += w) {
    sg_u64x2 digit = (sg_u64x2){read_u64(bytes[0] + bit / 8), read_u64(bytes[1] + bit / 8)} >> bit % 8;
    out->limb[i] = sg_split((sg_f64x2)((digit & mask) | (sg_u64x2)offset) - offset, &carry, m);
  }
}

static void store_lane(uint32_t *out, const sg_pair *a, int lane, const sg_moduli *m) {
  const size_t w = m->limb_bits, count = m->limbs;
  const int64_t mask = ((int64_t)1 << w) - 1;
  uint32_t words[SPACE_BYTES / 4];
  uint64_t pending = 0;
  int64_t carry = 0;
  for (size_t i = 0, bit = 0; i < count; i++, bit += w) {
    /* Near 1.5 2^52, doubles and their bit patterns count in step. */
    const sg_f64x2 offset = both(0x1.8p52);
    carry += (int64_t)((sg_u64x2)(both(a->limb[i][lane]) + offset) - (sg_u64x2)offset)[0];
    pending |= (uint64_t)(carry & mask) << bit % 8;
    memcpy((uint8_t *)words + bit / 8, &pending, 8);
    pending >>= (bit % 8 + w) / 8 * 8;
    carry >>= w;
  }
  /* -n < a < n, so all that is left is the sign. */
  sg_words_add_masked(out, words, m->n[lane], (uint32_t)carry, m->words);
}

void sg_pair_store(uint32_t *x0, uint32_t *x1, const sg_pair *a, const sg_moduli *m) {
  store_lane(x0, a, 0, m);
  if (x1 != x0) store_lane(x1, a, 1, m);
}

void sg_pair_join(sg_pair *out, const sg_pair *a, int lane_a, const sg_pair *b, int lane_b,
                  const sg_moduli *m) {
  for (size_t i = 0; i < m->limbs; i++) out->limb[i] = (sg_f64x2){a->limb[i][lane_a], b->limb[i][lane_b]};
}

void sg_pair_select(sg_pair *out, const sg_pair table[SG_WINDOW_SIZE], uint32_t index0, uint32_t index1,
                    const sg_moduli *m) {
  const sg_u32x4 wanted = {index0, index0, index1, index1};
  for (size_t i = 0; i < m->limbs; i += SG_PASS_LIMBS) {
    sg_u32x4 chosen[SG_PASS_LIMBS] = {0}, index = {0};
    for (size_t entry = 0; entry < SG_WINDOW_SIZE; entry++, index += 1) {
      sg_u32x4 mask = (sg_u32x4)(index == wanted);
      const sg_f64x2 *limbs = table[entry].limb + i;
      SG_PIN(limbs);
      for (size_t j = 0; j < SG_PASS_LIMBS; j++) chosen[j] |= (sg_u32x4)limbs[j] & mask;
    }
    for (size_t j = 0; j < SG_PASS_LIMBS; j++) out->limb[i + j] = (sg_f64x2)chosen[j];
  }
}
