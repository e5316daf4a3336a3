/* Division by Bernstein and Yang's "divsteps", a binary Euclidean algorithm with no branch. From f = m, g = b
 * and delta = 1/2, a step takes (delta, f, g) to
 *
 *   (1 - delta, g, (g - f) / 2)            if delta > 0 and g is odd
 *   (1 + delta, f, (g + (g mod 2) f) / 2)  otherwise.
 *
 * For 256 bits, 590 steps leave g = 0 and f = 1 or -1; the bound is Wuille's, from libsecp256k1. Two more
 * numbers, d and e, take the same steps modulo m, which keeps d b = f a and e b = g a. */
#include "ec/field.h"

enum { LIMBS = SG_FIELD_LIMBS, BITS = SG_FIELD_LIMB_BITS, MASK = SG_FIELD_LIMB_MASK, STEPS = 590 };

/* What 29 steps make of f or of g: (of_f f + of_g g) / 2^29, with |of_f| + |of_g| <= 2^29. */
typedef struct {
  int32_t of_f, of_g;
} row;

/* The next 29 steps depend only on the first limbs. Returns the new value of twice delta. */
static int32_t plan_steps(row rows[2], int32_t twice_delta, uint32_t f_limb, uint32_t g_limb) {
  /* Each holds a number's low bits, and then its row. */
  uint32_t f[3] = {f_limb, 1, 0}, g[3] = {g_limb, 0, 1};
  for (int step = 0; step < BITS; step++) {
    const int32_t positive = -twice_delta >> 31, odd = -(int32_t)(g[0] & 1), swap = positive & odd;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
      g[i] += ((f[i] ^ (uint32_t)positive) - (uint32_t)positive) & (uint32_t)odd;
      f[i] += g[i] & (uint32_t)swap;
    }
    twice_delta = 2 + (twice_delta ^ swap) - swap;
    /* The rows stay whole: f's is doubled where g's would be halved. */
    g[0] >>= 1;
    f[1] *= 2;
    f[2] *= 2;
  }
  rows[0] = (row){(int32_t)f[1], (int32_t)f[2]};
  rows[1] = (row){(int32_t)g[1], (int32_t)g[2]};
  return twice_delta;
}

/* Adds the multiple of m that makes each division by 2^29 exact. For f and g that is 0. It lets d and e grow
 * by m at most, so they stay below 23m in size, and their last limbs below 2^29. */
static void take_steps(sg_residue pair[2], const row rows[2], const sg_field *field) {
  const int32_t *x = pair[0].limb, *y = pair[1].limb, *m = field->limbs.limb;
  sg_residue next[2];
  for (int j = 0; j < 2; j++) {
    const int64_t u = rows[j].of_f, v = rows[j].of_g;
    const int64_t q = (int64_t)((uint64_t)(u * x[0] + v * y[0]) * field->negated_inverse & MASK);
    int64_t column = 0;
#pragma GCC unroll 9
    for (int i = 0; i < LIMBS; i++, column >>= BITS) {
      column += u * x[i] + v * y[i] + q * m[i];
      if (i > 0) next[j].limb[i - 1] = (int32_t)(column & MASK);
    }
    next[j].limb[LIMBS - 1] = (int32_t)column;
  }
  memcpy(pair, next, sizeof next);
}

void sg_field_divide(sg_residue *out, const sg_residue *a, const sg_residue *b, const sg_field *field) {
  sg_residue fg[2] = {field->limbs}, de[2] = {{{0}}, *a};
  /* The bound on the steps needs 0 <= g <= f. */
  sg_u256 least;
  sg_residue_store(&least, b, field);
  sg_residue_load(&fg[1], &least);
  int32_t twice_delta = 1;
  for (int taken = 0; taken < STEPS; taken += BITS) {
    row rows[2];
    twice_delta = plan_steps(rows, twice_delta, (uint32_t)fg[0].limb[0], (uint32_t)fg[1].limb[0]);
    take_steps(fg, rows, field);
    take_steps(de, rows, field);
  }
  /* f d, which also brings it back within a residue's bounds. */
  sg_field_combine(out, fg[0].limb[LIMBS - 1] >> 31 | 1, &de[0], 0, &de[0], field);
}
