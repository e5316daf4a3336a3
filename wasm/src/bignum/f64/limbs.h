/* The SIMD128 kernel's numbers: L signed limbs of w bits, held as doubles, least significant first.
 *
 * Doubles, because an f64x2 multiplication is one instruction on every processor, while x86 needs three for
 * SIMD128's widening integer one. All arithmetic is on integers below 2^53, so it is exact, fused or not.
 *
 * Limbs.   |limb| <= 2^(w-1) + SG_LIMB_SLACK. A column of a b + q n sums at most 2L products of limbs, and
 *          carries of less than 2^32.
 * Values.  For moduli of B bits, R = 2^(wL) >= 2^(B+5), and operands have |a|, |b| < 2^B <= 2n. As q is
 *          signed, |q| < 0.51 R, so |a b + q n| / R < n / 16 + 0.51 n: results never need a subtraction.
 */
#ifndef SG_LIMBS_H
#define SG_LIMBS_H

#include "bignum/words.h"
#include "lanes.h"

#define SG_HEADROOM_BITS 5
#define SG_LIMB_SLACK 256
/* L is a multiple of this, the number of rows that one pass adds. */
#define SG_ROWS 4

#define SG_WIDE_LIMB_BITS 24
#define SG_MAX_WIDE_LIMBS 60
#define SG_NARROW_LIMB_BITS 23
#define SG_MAX_LIMBS 180

#define SG_LIMB_BOUND(w) ((1ull << ((w) - 1)) + SG_LIMB_SLACK)
#define SG_COLUMN_BOUND(w, limbs) (2 * (limbs) * SG_LIMB_BOUND(w) * SG_LIMB_BOUND(w) + (1ull << 32))

_Static_assert(SG_COLUMN_BOUND(SG_WIDE_LIMB_BITS, SG_MAX_WIDE_LIMBS) < 1ull << 53, "columns must be exact");
_Static_assert(SG_COLUMN_BOUND(SG_NARROW_LIMB_BITS, SG_MAX_LIMBS) < 1ull << 53, "columns must be exact");
_Static_assert(32 * SG_MAX_WORDS + SG_HEADROOM_BITS <= SG_NARROW_LIMB_BITS * SG_MAX_LIMBS,
               "the largest modulus must fit");

typedef struct {
  sg_f64x2 limb[SG_MAX_LIMBS];
} sg_pair;

typedef struct {
  sg_words n[2];
  size_t words, radix_bits;

  size_t limbs;
  unsigned limb_bits;
  sg_pair n_limbs;
  sg_f64x2 shift_down; /* 2^-w */
  sg_f64x2 rounder;    /* 1.5 2^(52+w), whose last place is worth 2^w */
  sg_u32x4 inverse;    /* (-n^-1 mod 2^w) 2^(32-w) in each lane's low half, 0 in its high half */
  sg_f64x2 digit_bias; /* 2^(20+w) + 2^(w-1), whose last place is worth 2^(w-32) */
} sg_moduli;

#endif
