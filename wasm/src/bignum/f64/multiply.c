/* Montgomery multiplication: sums the columns t of a b + q n, four rows at a time and with no carries, where
 * q is chosen so that the low half vanishes. limbs.h has the bounds. */
#include "bignum/kernel.h"

_Static_assert(SG_PASS_LIMBS == 4, "the passes below are written for four rows");

typedef sg_f64x2 limb;

typedef struct {
  limb x0, x1, x2, x3;
} rows;

SG_INLINE rows rows_at(const limb *x) {
  return (rows){x[0], x[1], x[2], x[3]};
}

/* t += x y in columns 0 to 3. */
SG_INLINE void add_head(limb *t, rows x, const limb *y) {
  limb y0 = y[0], y1 = y[1], y2 = y[2], y3 = y[3];
  t[0] += x.x0 * y0;
  t[1] += x.x0 * y1 + x.x1 * y0;
  t[2] += x.x0 * y2 + x.x1 * y1 + x.x2 * y0;
  t[3] += (x.x0 * y3 + x.x1 * y2) + (x.x2 * y1 + x.x3 * y0);
}

SG_INLINE limb column(rows x, limb y0, limb y1, limb y2, limb y3) {
  return (x.x0 * y0 + x.x1 * y1) + (x.x2 * y2 + x.x3 * y3);
}

/* t += x y from column 4 on. The last four limbs of y stay in registers, so each is loaded once. */
SG_INLINE void add_rest(limb *t, rows x, const limb *y, size_t count) {
  const limb *end = y + count;
  limb y1 = y[1], y2 = y[2], y3 = y[3];
  for (y += 4, t += 4; y != end; y += 4, t += 4) {
    limb y0 = y[0];
    t[0] += column(x, y0, y3, y2, y1);
    y1 = y[1];
    t[1] += column(x, y1, y0, y3, y2);
    y2 = y[2];
    t[2] += column(x, y2, y1, y0, y3);
    y3 = y[3];
    t[3] += column(x, y3, y2, y1, y0);
  }
  t[0] += x.x1 * y3 + x.x2 * y2 + x.x3 * y1;
  t[1] += x.x2 * y3 + x.x3 * y2;
  t[2] += x.x3 * y3;
}

/* Rows i to i + 3 of a b. */
SG_INLINE void add_product_rows(limb *t, const limb *a, const limb *b, size_t i, size_t count) {
  rows x = rows_at(a + i);
  add_head(t + i, x, b);
  add_rest(t + i, x, b, count);
}

/* Rows i to i + 3 of a a: the diagonal, and twice what lies above it. */
SG_INLINE void add_square_rows(limb *t, const limb *a, size_t i, size_t count) {
  rows x = rows_at(a + i), twice = {x.x0 + x.x0, x.x1 + x.x1, x.x2 + x.x2, x.x3 + x.x3};
  t += 2 * i;
  t[0] += x.x0 * x.x0;
  t[1] += twice.x0 * x.x1;
  t[2] += twice.x0 * x.x2 + x.x1 * x.x1;
  t[3] += twice.x0 * x.x3 + twice.x1 * x.x2;
  t[4] += twice.x1 * x.x3 + x.x2 * x.x2;
  t[5] += twice.x2 * x.x3;
  t[6] += x.x3 * x.x3;
  if (i + 4 == count) return;
  add_head(t + 4, twice, a + i + 4);
  add_rest(t + 4, twice, a + i + 4, count - i - 4);
}

/* The q in [-2^(w-1), 2^(w-1)) with x + q n = 0 mod 2^w, for |x| < 2^51. Adding 1.5 2^52 puts x mod 2^32 in
 * the low half of the double; the product there is q 2^(32-w), which the bias turns back into a double. */
SG_INLINE limb quotient_digit(limb x, const sg_moduli *m) {
  /* The last place of both sums is worth 2^(w-32). */
  const limb centre = 0x1.8p20 * m->base, bias = (0x1p20 + 0.5) * m->base;
  const sg_u32x4 inverse = (sg_u32x4)(m->inverse + centre) & (sg_u32x4){UINT32_MAX, 0, UINT32_MAX, 0};
  sg_u32x4 scaled = (sg_u32x4)(x + 0x1.8p52) * inverse;
  return (limb)(scaled ^ (sg_u32x4)bias) - bias;
}

/* The four digits of q that clear t[0] to t[3], and the carry that this leaves for t[4]. */
SG_INLINE rows quotient_rows(limb *carry, const limb *t, const sg_moduli *m) {
  const limb *n = m->n_limbs.limb, down = m->shift_down;
  rows q;
  *carry = (limb){0, 0};
  limb t0 = sg_split(t[0], carry, m), t1 = sg_split(t[1], carry, m);
  limb t2 = sg_split(t[2], carry, m), t3 = sg_split(t[3], carry, m);
  limb n0_down = n[0] * down;
  q.x0 = quotient_digit(t0, m);
  t1 = (t1 + q.x0 * n[1]) + (t0 * down + q.x0 * n0_down);
  q.x1 = quotient_digit(t1, m);
  t2 = (t2 + q.x0 * n[2] + q.x1 * n[1]) + (t1 * down + q.x1 * n0_down);
  q.x2 = quotient_digit(t2, m);
  t3 = (t3 + q.x0 * n[3] + q.x1 * n[2] + q.x2 * n[1]) + (t2 * down + q.x2 * n0_down);
  q.x3 = quotient_digit(t3, m);
  *carry += t3 * down + q.x3 * n0_down;
  return q;
}

/* Two rounds of carries take a column from 2^53 to 2^(54-w), and then to 2^(w-1) + 2^(54-2w). The result is
 * far below R / 2, so the two carries that fall off the top cancel. */
SG_INLINE void normalise(limb *restrict out, const limb *t, const sg_moduli *m) {
  limb first = {0, 0}, second = {0, 0};
  for (size_t i = 0; i < m->limbs; i++) out[i] = sg_split(sg_split(t[i], &first, m), &second, m);
}

SG_INLINE void multiply(limb *out, const limb *a, const limb *b, bool square, const sg_moduli *m) {
  const size_t count = m->limbs;
  limb t[2 * SG_MAX_LIMBS];
  memset(t, 0, 2 * count * sizeof(limb));
  if (square)
    add_square_rows(t, a, 0, count);
  else
    add_product_rows(t, a, b, 0, count);
  for (size_t i = 0; i < count; i += 4) {
    limb carry;
    rows q = quotient_rows(&carry, t + i, m);
    /* The digits of q form one long chain. The next rows of a b do not need them, and fill the wait. */
    if (i + 4 < count) {
      if (square)
        add_square_rows(t, a, i + 4, count);
      else
        add_product_rows(t, a, b, i + 4, count);
    }
    t[i + 4] += carry;
    add_rest(t + i, q, m->n_limbs.limb, count);
  }
  normalise(out, t + count, m);
}

void sg_pair_mul(sg_pair *out, const sg_pair *a, const sg_pair *b, const sg_moduli *m) {
  multiply(out->limb, a->limb, b->limb, false, m);
}

void sg_pair_sqr(sg_pair *out, const sg_pair *a, const sg_moduli *m) {
  multiply(out->limb, a->limb, a->limb, true, m);
}
