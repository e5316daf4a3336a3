/* Multiples of a fixed point by Lim and Lee's comb (Crypto 1994): 43 doublings instead of 256. */
#ifndef SG_COMB_H
#define SG_COMB_H

#include "ec/point.h"

#define SG_COMB_TEETH 6
#define SG_COMB_SPACING ((256 + SG_COMB_TEETH - 1) / SG_COMB_TEETH)

/* Entry i is the sum of 2^(j SG_COMB_SPACING) P over the set bits j of i. Entry 0 is zeros. */
typedef struct {
  sg_entry entry[1 << SG_COMB_TEETH];
} sg_comb;

/* The point must not be the identity. */
void sg_comb_init(sg_comb *comb, const sg_point *point);
/* k G for k < n, with no branch or address that depends on k. */
void sg_comb_base(sg_point *out, const sg_u256 *k);
/* u G + v P. */
void sg_comb_sum_var(sg_point *out, const sg_u256 *u, const sg_u256 *v, const sg_comb *comb);

#endif
