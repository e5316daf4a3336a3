/* A module of its own, which tells the loader whether the FMA build can run. It is valid only where relaxed
 * SIMD is. */
#include "bignum/fma/fused.h"

bool sg_probe(uint32_t rounds);

/* The operand is read anew in each round, so that no compiler can work the answer out beforehand. */
bool sg_probe(uint32_t rounds) {
  static volatile sg_f64x2 operand = {0x1p47, 0x1p46};
  bool fused = true;
  while (rounds-- > 0) fused &= sg_fuses(operand);
  return fused;
}
