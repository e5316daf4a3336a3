/* The kernel against a bit-by-bit twin, on limbs at the bounds that pair.h states. */
#include "bignum/kernel.h"
#include "check.h"
#include <math.h>

/* x = x 2^bits mod n */
static void shift(uint32_t *x, size_t bits, const uint32_t *n, size_t words) {
  while (bits-- > 0) sg_words_add_mod(x, x, x, n, words);
}

static void twin_residue(uint32_t *x, const sg_pair *a, int lane, const sg_moduli *m) {
  memset(x, 0, sizeof(sg_words));
  for (size_t i = m->limbs; i-- > 0;) {
    uint64_t limb = (uint64_t)fabs(a->limb[i][lane]);
    sg_words size = {(uint32_t)limb, (uint32_t)(limb >> 32)};
    shift(x, m->limb_bits, m->n[lane], m->words);
    (a->limb[i][lane] < 0 ? sg_words_sub_mod : sg_words_add_mod)(x, x, size, m->n[lane], m->words);
  }
}

static void check_product(const sg_pair *out, const sg_pair *a, const sg_pair *b, const sg_moduli *m) {
  sg_words stored[2];
  sg_pair_store(stored[0], stored[1], out, m);
  for (int lane = 0; lane < 2; lane++) {
    sg_words x, y, product = {0};
    twin_residue(x, a, lane, m);
    twin_residue(y, b, lane, m);
    for (size_t bit = 32 * m->words; bit-- > 0;) {
      shift(product, 1, m->n[lane], m->words);
      if (y[bit / 32] >> bit % 32 & 1) sg_words_add_mod(product, product, x, m->n[lane], m->words);
    }
    shift(stored[lane], m->radix_bits, m->n[lane], m->words);
    CHECK(sg_words_equal(stored[lane], product, m->words));
    for (size_t i = 0; i < m->limbs; i++)
      CHECK(fabs(out->limb[i][lane]) <= (double)SG_LIMB_BOUND(m->limb_bits));
  }
}

/* Every limb that a number below 2^B can fill is at the bound: positive in lane 0, negative in lane 1. Odd
 * limbs are a little lower, so that sums have low bits to lose. */
static void fill_extreme(sg_pair *a, const sg_moduli *m) {
  *a = (sg_pair){0};
  for (size_t i = 0; i < 32 * m->words / m->limb_bits; i++) {
    double size = (double)(SG_LIMB_BOUND(m->limb_bits) - i % 2 * (random_word() % 4));
    a->limb[i] = (sg_f64x2){size, -size};
  }
}

static void check_size(size_t words) {
  /* The moduli's limbs are near 2^(w-1) in lane 0 and near -2^(w-1) in lane 1. */
  sg_words n[2] = {{1}, {1}};
  sg_moduli m;
  sg_moduli_init(&m, n[0], n[1], words);
  for (size_t bit = 0; bit < 32 * words; bit++)
    n[bit % m.limb_bits == m.limb_bits - 1][bit / 32] |= 1u << bit % 32;
  for (int lane = 0; lane < 2; lane++) n[lane][words - 1] |= 1u << 31;
  sg_moduli_init(&m, n[0], n[1], words);
  CHECK(m.limbs <= SG_MAX_LIMBS && SG_COLUMNS_ARE_EXACT(m.limb_bits, m.limbs));

  for (int round = 0; round < 2; round++) {
    sg_pair a, b, product, square;
    fill_extreme(&a, &m);
    fill_extreme(&b, &m);
    for (size_t i = 0; round == 1 && i < m.limbs; i++) b.limb[i] = -b.limb[i];
    sg_pair_mul(&product, &a, &b, &m);
    check_product(&product, &a, &b, &m);
    sg_pair_sqr(&square, &a, &m);
    check_product(&square, &a, &a, &m);
  }
}

void check_kernel(void) {
  for (size_t words = 8; words <= SG_MAX_WORDS; words++) check_size(words);

  /* 2^(n-1) = 1 and (n-1)^2 = 1 modulo the prime n = 2^256 - 189. */
  sg_bytes n = from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff43");
  sg_bytes minus_one = flipped(n, 255), zero = view(buffer(32));
  sg_buffer out = buffer(32);
  SUCCEEDS(sg_bignum_power(out, &(sg_operands){flipped(zero, 254), minus_one, n}, 1));
  CHECK(same(view(out), flipped(zero, 255)));
  SUCCEEDS(sg_bignum_multiply(out, &(sg_operands){minus_one, minus_one, n}, 1));
  CHECK(same(view(out), flipped(zero, 255)));
  CHECK(sg_bignum_multiply(buffer(31), &(sg_operands){n, n, n}, 1));
}
