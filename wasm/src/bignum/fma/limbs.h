/* The FMA kernel's limbs. A product of two has about 94 bits, and two fused operations split it exactly into
 * a multiple of 2^w and the rest (Emmart, Zheng and Weems, ARITH 2018). They add up the halves as integers,
 * with limbs of 52 bits. Limbs a few bits shorter let the first fused operation add up the high halves
 * itself, which makes four operations to a product instead of five.
 *
 * In a column of a b + q n, with 2L products of about 2^(2w-2) at most:
 *
 * High. It starts at 1.5 2^(52+w), where the last place is worth 2^w, and must stay within 2^(51+w) of that.
 * It starts again after a b, so it sums L + 1 products at most: L < 2^(53-w) - 2 will do.
 *
 * Low. Each product adds 2^(w-1) at most, and the neighbour's share of a b, L 2^(w-2). With room for the
 * limbs' slack, that is below 5 (L + 1) 2^(w-2), which must be below 2^53. This bound implies the first.
 *
 * Digit. A settled column is below (L + 12) 2^(w-2) < 2^51, so it can be multiplied by a limb and split too.
 */
#ifndef SG_LIMBS_H
#define SG_LIMBS_H

#define SG_LIMB_STEP 2
#define SG_WIDE_LIMB_BITS 47
#define SG_MAX_WIDE_LIMBS 48
#define SG_NARROW_LIMB_BITS 46
#define SG_MAX_LIMBS 92

#define SG_COLUMNS_ARE_EXACT(w, limbs) (5 * ((limbs) + 1) < 1u << (55 - (w)))

#endif
