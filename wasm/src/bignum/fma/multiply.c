/* Montgomery multiplication: sums the columns of a b + q n, four at a time and in registers, where q is
 * chosen so that the low half vanishes. limbs.h has the method and its bounds. Carries here are not yet
 * divided by 2^w. */
#include "bignum/kernel.h"
#include "fused.h"

_Static_assert(SG_PASS_LIMBS == 4, "the passes below are written for four columns");

typedef sg_f64x2 limb;

/* The sum is high - rounder + low. */
typedef struct {
  limb high, low;
} column;

SG_INLINE void add(column *c, limb x, limb y) {
  limb high = sg_fused(x, y, c->high);
  c->low += sg_fused(x, y, c->high - high);
  c->high = high;
}

/* Columns `first` to `last` get x y[0], x y[1], ... */
SG_INLINE void add_row(column c[4], limb x, const limb *y, int first, int last) {
  for (int j = first; j <= last; j++) add(&c[j], x, y[j - first]);
}

/* Column j gets x[i] y[j - i], for an even number of rows i. */
SG_INLINE void add_rows(column c[4], const limb *x, const limb *y, size_t rows) {
  for (const limb *end = x + rows; x != end; x += 2) {
    y -= 2;
    add_row(c, x[0], y + 2, 0, 3);
    add_row(c, x[1], y + 1, 0, 3);
  }
}

/* Columns k to k + 3 of x y, for k >= L, from the rows below `end`. The first three rows run off y's top. */
SG_INLINE void add_upper_rows(column c[4], const limb *x, const limb *y, size_t k, size_t end, size_t count) {
  x += k - count;
  y += count - 4;
  for (int i = 1; i < 4; i++) add_row(c, x[i], y + 4 - i, 0, i - 1);
  add_rows(c, x + 4, y, end - (k - count + 4));
}

SG_INLINE void add_product(column c[4], const limb *a, const limb *b, size_t k, bool upper, size_t count) {
  if (upper) {
    add_upper_rows(c, a, b, k, count, count);
  } else {
    for (int i = 0; i < 4; i++) add_row(c, (a + k)[i], b, i, 3);
    add_rows(c, a, b + k, k);
  }
}

/* The same for a a, but only what lies above the diagonal. */
SG_INLINE void add_half_square(column c[4], const limb *a, size_t k, bool upper, size_t count) {
  const limb *middle = a + k / 2;
  add(&c[1], middle[0], middle[1]);
  if (upper && k + 4 == 2 * count) {
    add(&c[0], middle[-1], middle[1]);
    return;
  }
  add_row(c, middle[0], middle + 2, 2, 3);
  add(&c[3], middle[1], middle[2]);
  if (upper)
    add_upper_rows(c, a, a, k, k / 2, count);
  else
    add_rows(c, a, a + k, k / 2);
}

/* Columns k to k + 3 of a b. Each high part then moves to the next column, to leave room for q n. */
SG_INLINE void start(column c[4], const limb *a, const limb *b, bool square, size_t k, bool upper,
                     limb *carry, const sg_moduli *m) {
  for (int j = 0; j < 4; j++) c[j] = (column){m->rounder, {-0.0, -0.0}};
  if (square)
    add_half_square(c, a, k, upper, m->radix_limbs);
  else
    add_product(c, a, b, k, upper, m->radix_limbs);
  for (int j = 0; j < 4; j++) {
    limb low = sg_fused(*carry, m->shift_down, c[j].low);
    *carry = c[j].high - m->rounder;
    c[j] = (column){m->rounder, square ? low + low : low};
  }
  for (int j = 0; square && j < 2; j++) add(&c[2 * j], (a + k / 2)[j], (a + k / 2)[j]);
}

/* The column's signed low digit, plus the carry; the rest of it becomes the next carry. */
SG_INLINE limb settle(column c, limb *carry, const sg_moduli *m) {
  limb high = c.high + c.low;
  limb digit = sg_fused(*carry, m->shift_down, c.low + (c.high - high));
  *carry = high - m->rounder;
  return digit;
}

/* Adds a multiple of 2^w in column j to the next column. */
SG_INLINE void carry_up(limb x[4], int j, limb multiple, limb *carry, const sg_moduli *m) {
  if (j < 3)
    x[j + 1] = sg_fused(multiple, m->shift_down, x[j + 1]);
  else
    *carry += multiple;
}

/* The two digits of q that clear x[first] and the next column. The digits form the multiplication's one long
 * chain, so the columns are settled beforehand. */
SG_INLINE void clear_two(limb *q, limb x[4], int first, limb *carry, const sg_moduli *m) {
  const limb *n = m->n_limbs.limb, rounder = m->rounder;
#pragma GCC unroll 2
  for (int j = first; j < first + 2; j++) {
    limb digit = q[j] = sg_fused(x[j], m->inverse, rounder - sg_fused(x[j], m->inverse, rounder));
    /* This sum is a multiple of 2^w, so one rounding loses nothing. */
    carry_up(x, j, sg_fused(digit, n[0], x[j]), carry, m);
    for (int i = j + 1; i < 4; i++) {
      limb high = sg_fused(digit, n[i - j], rounder);
      x[i] += sg_fused(digit, n[i - j], rounder - high);
      carry_up(x, i, high - rounder, carry, m);
    }
  }
}

/* All of a b is summed before the result is written, so `out` may be a or b. */
SG_INLINE void multiply(limb *out, const limb *a, const limb *b, bool square, const sg_moduli *restrict m) {
  /* An engine that stopped fusing when it optimised this function would give wrong numbers. */
  if (!sg_fuses(m->base)) __builtin_trap();
  const size_t count = m->radix_limbs;
  const limb *n = m->n_limbs.limb;
  limb q[SG_MAX_LIMBS], x[4] = {0}, lower_carry = {0, 0}, upper_carry = {0, 0}, carry = {0, 0};
  column c[4], upper[SG_MAX_LIMBS];
  size_t k = 0;
  do {
    start(c, a, b, square, k, false, &lower_carry, m);
    /* Half of each pass's chain is put off until here, so that a processor has other work for both waits. */
    if (k > 0) clear_two(q + k - 4, x, 2, &carry, m);
    add_rows(c, q, n + k, k);
    for (int j = 0; j < 4; j++) x[j] = settle(c[j], &carry, m);
    /* The early passes are too short to fill those waits, so each also sums four upper columns of a b. */
    if (m->limbs + k < 2 * count) {
      start(c, a, b, square, m->limbs + k, true, &upper_carry, m);
      for (size_t j = 0; j < 4; j++) upper[k + j] = c[j];
    }
    clear_two(q + k, x, 0, &carry, m);
  } while ((k += 4) < count);
  upper[0].low = sg_fused(square ? lower_carry + lower_carry : lower_carry, m->shift_down, upper[0].low);
  limb digit_carry = {0, 0};
  if (k == count) {
    clear_two(q + k - 4, x, 2, &carry, m);
  } else {
    /* L is not a multiple of 4. The last pass read the two zeros above each number, and began the result. */
    out[count] = out[count + 1] = (limb){0, 0};
    for (int j = 2; j < 4; j++) *out++ = sg_split(x[j], &digit_carry, m);
  }
  for (; k < 2 * count; k += 4, out += 4) {
    for (size_t j = 0; j < 4; j++) c[j] = upper[k - m->limbs + j];
    add_upper_rows(c, q, n, k, count, count);
    /* The result is far below R / 2, so the carries that fall off the top cancel. */
    for (int j = 0; j < 4; j++) out[j] = sg_split(settle(c[j], &carry, m), &digit_carry, m);
  }
}

void sg_pair_mul(sg_pair *out, const sg_pair *a, const sg_pair *b, const sg_moduli *m) {
  multiply(out->limb, a->limb, b->limb, false, m);
}

void sg_pair_sqr(sg_pair *out, const sg_pair *a, const sg_moduli *m) {
  multiply(out->limb, a->limb, a->limb, true, m);
}
