/* The kernels' numbers: L signed limbs of w bits, held as doubles, least significant first. A kernel's
 * limbs.h chooses w, and says why its sums are exact.
 *
 * Limbs.   |limb| <= 2^(w-1) + SG_LIMB_SLACK.
 * Values.  For moduli of B bits, R = 2^(wL) >= 2^(B+5), and operands have |a|, |b| < 2^B <= 2n. As q is
 *          signed, |q| < 0.51 R, so |a b + q n| / R < n / 16 + 0.51 n: results never need a subtraction.
 */
#ifndef SG_PAIR_H
#define SG_PAIR_H

#include "bignum/words.h"
#include "lanes.h"
#include "limbs.h"

#define SG_HEADROOM_BITS 5
#define SG_LIMB_SLACK 256
#define SG_LIMB_BOUND(w) ((1ull << ((w) - 1)) + SG_LIMB_SLACK)
/* L is a multiple of the kernel's SG_LIMB_STEP. Zeros fill a number up to a multiple of this, the number of
 * rows or columns that one pass takes. */
#define SG_PASS_LIMBS 4

/* Differs between kernels, for marking whatever depends on R. */
#define SG_KERNEL_MARK SG_WIDE_LIMB_BITS

_Static_assert(SG_COLUMNS_ARE_EXACT(SG_WIDE_LIMB_BITS, SG_MAX_WIDE_LIMBS), "columns must be exact");
_Static_assert(SG_COLUMNS_ARE_EXACT(SG_NARROW_LIMB_BITS, SG_MAX_LIMBS), "columns must be exact");
_Static_assert(32 * SG_MAX_WORDS + SG_HEADROOM_BITS <= SG_NARROW_LIMB_BITS * SG_MAX_LIMBS,
               "the largest modulus must fit");

typedef struct {
  sg_f64x2 limb[SG_MAX_LIMBS];
} sg_pair;

typedef struct {
  sg_words n[2];
  size_t words, radix_bits;

  size_t radix_limbs, limbs; /* L, without and with the zeros */
  unsigned limb_bits;
  sg_pair n_limbs;
  sg_f64x2 base, shift_down; /* 2^w and 2^-w */
  sg_f64x2 rounder;          /* 1.5 2^(52+w), whose last place is worth 2^w */
  sg_f64x2 inverse;          /* -n^-1 mod 2^w, as a signed limb */
} sg_moduli;

/* The signed low digit of x, plus *carry; the rest of x becomes the next carry. As the old carry is added
 * afterwards, neighbouring columns do not wait for each other. */
SG_INLINE sg_f64x2 sg_split(sg_f64x2 x, sg_f64x2 *carry, const sg_moduli *m) {
  sg_f64x2 high = (x + m->rounder) - m->rounder;
  sg_f64x2 digit = (x - high) + *carry;
  *carry = high * m->shift_down;
  return digit;
}

#endif
