/* The SIMD128 kernel's limbs. They are so short that a whole column of a b + q n, which is at most 2L
 * products and carries of less than 2^32, stays below 2^53. It is therefore summed exactly, fused or not.
 *
 * Doubles, because an f64x2 multiplication is one instruction on every processor, while x86 needs three for
 * SIMD128's widening integer one.
 */
#ifndef SG_LIMBS_H
#define SG_LIMBS_H

#define SG_LIMB_STEP 4
#define SG_WIDE_LIMB_BITS 24
#define SG_MAX_WIDE_LIMBS 60
#define SG_NARROW_LIMB_BITS 23
#define SG_MAX_LIMBS 180

#define SG_COLUMNS_ARE_EXACT(w, limbs)                                                                       \
  (2 * (limbs) * SG_LIMB_BOUND(w) * SG_LIMB_BOUND(w) + (1ull << 32) < 1ull << 53)

#endif
