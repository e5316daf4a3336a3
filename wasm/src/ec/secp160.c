/* y^2 = x^3 - 3x + b modulo p = 2^160 - 2^31 - 1, in Jacobian coordinates: (x / z^2, y / z^3). Numbers are
 * plain and fully reduced. The curve's order is prime. */
#include "bignum/division.h"
#include "ec/curve.h"

#define WORDS 5
/* 2^160 mod p */
#define FOLD 0x80000001

typedef sg_coordinate number;

static const uint32_t p[WORDS] = {0x7fffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff};

/* low + top 2^160 mod p, for a top of at most FOLD. */
static inline void settle(number *out, const uint32_t *low, uint32_t top) {
  uint32_t x[WORDS], less[WORDS];
  uint64_t carry = (uint64_t)top * FOLD;
#pragma GCC unroll 5
  for (size_t i = 0; i < WORDS; i++, carry >>= 32) x[i] = (uint32_t)(carry += low[i]);
  const bool borrow = sg_words_sub(less, x, p, WORDS);
  *out = (number){0};
  for (size_t i = 0; i < WORDS; i++) out->word[i] = borrow && carry == 0 ? x[i] : less[i];
}

/* These three are calls, since inlining them would multiply the module's size for nothing. */

__attribute__((noinline)) static void mul(number *out, const number *a, const number *b) {
  uint32_t t[2 * WORDS] = {0};
#pragma GCC unroll 5
  for (size_t i = 0; i < WORDS; i++) t[WORDS + i] = sg_words_add_scaled(t + i, a->word, b->word[i], WORDS);
  settle(out, t, sg_words_add_scaled(t, t + WORDS, FOLD, WORDS));
}

__attribute__((noinline)) static void add(number *out, const number *a, const number *b) {
  uint32_t sum[WORDS];
  settle(out, sum, sg_words_add_masked(sum, a->word, b->word, UINT32_MAX, WORDS));
}

__attribute__((noinline)) static void sub(number *out, const number *a, const number *b) {
  number difference = {0};
  sg_words_sub_mod(difference.word, a->word, b->word, p, WORDS);
  *out = difference;
}

static bool admits(const sg_affine *point, const sg_group *group) {
  number left, right;
  if (!sg_words_less(point->x.word, p, WORDS) || !sg_words_less(point->y.word, p, WORDS)) return false;
  mul(&left, &point->y, &point->y);
  mul(&right, &point->x, &point->x);
  add(&right, &right, &group->a);
  mul(&right, &right, &point->x);
  add(&right, &right, &group->b);
  return sg_words_equal(left.word, right.word, WORDS);
}

static void twice(sg_projective *point, const sg_group *group) {
  number m, s, t;
  (void)group;
  /* m = 3 (x - z^2)(x + z^2) */
  mul(&t, &point->z, &point->z);
  sub(&m, &point->x, &t);
  add(&t, &point->x, &t);
  mul(&t, &m, &t);
  add(&m, &t, &t);
  add(&m, &m, &t);
  /* z = 2 y z,  s = 4 x y^2,  t = 8 y^4 */
  add(&s, &point->y, &point->y);
  mul(&point->z, &point->z, &s);
  mul(&t, &point->y, &s);
  add(&s, &t, &t);
  mul(&t, &t, &s);
  mul(&s, &s, &point->x);
  /* x = m^2 - 2 s,  y = m (s - x) - t */
  mul(&point->x, &m, &m);
  sub(&point->x, &point->x, &s);
  sub(&point->x, &point->x, &s);
  sub(&s, &s, &point->x);
  mul(&s, &s, &m);
  sub(&point->y, &s, &t);
}

static bool add_affine(sg_projective *sum, const sg_affine *point, const sg_group *group) {
  number h, r, v, cube;
  (void)group;
  /* h and r are the differences in x and in y. Opposite points have h = 0, and so give z = 0. */
  mul(&h, &sum->z, &sum->z);
  mul(&r, &h, &sum->z);
  mul(&h, &h, &point->x);
  mul(&r, &r, &point->y);
  sub(&h, &h, &sum->x);
  sub(&r, &r, &sum->y);
  if (sg_is_zero(&h) && sg_is_zero(&r)) return false;
  /* z = z h,  v = x h^2,  x = r^2 - h^3 - 2 v,  y = r (v - x) - y h^3 */
  mul(&sum->z, &sum->z, &h);
  mul(&v, &h, &h);
  mul(&cube, &v, &h);
  mul(&v, &v, &sum->x);
  mul(&sum->x, &r, &r);
  sub(&sum->x, &sum->x, &cube);
  sub(&sum->x, &sum->x, &v);
  sub(&sum->x, &sum->x, &v);
  sub(&v, &v, &sum->x);
  mul(&v, &v, &r);
  mul(&cube, &cube, &sum->y);
  sub(&sum->y, &v, &cube);
  return true;
}

static void to_affine(sg_affine *out, const sg_projective *point, const sg_group *group) {
  number inverse = {0}, power;
  (void)group;
  sg_invert_var(inverse.word, point->z.word, p, WORDS);
  mul(&power, &inverse, &inverse);
  mul(&out->x, &point->x, &power);
  mul(&power, &power, &inverse);
  mul(&out->y, &point->y, &power);
}

const sg_curve_law sg_secp160_law = {admits, twice, add_affine, to_affine};
