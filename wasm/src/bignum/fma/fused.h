/* x y + z with one rounding. Relaxed SIMD lets an engine round twice instead, so that has to be tested. */
#ifndef SG_FUSED_H
#define SG_FUSED_H

#include "lanes.h"
#include <stdbool.h>

SG_INLINE sg_f64x2 sg_fused(sg_f64x2 x, sg_f64x2 y, sg_f64x2 z) {
#ifdef __wasm__
  return __builtin_wasm_relaxed_madd_f64x2(x, y, z);
#else
  return (sg_f64x2){__builtin_fma(x[0], y[0], z[0]), __builtin_fma(x[1], y[1], z[1])};
#endif
}

/* For x a power of two above 2^27: (x + 1) (x - 1) - x x is -1, but 0 if the product is rounded first. */
SG_INLINE bool sg_fuses(sg_f64x2 x) {
  sg_f64x2 rest = sg_fused(x + 1, x - 1, -(x * x));
  return rest[0] == -1 && rest[1] == -1;
}

#endif
