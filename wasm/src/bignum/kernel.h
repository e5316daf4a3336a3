/* The multiplication kernel's interface. A kernel is one folder, chosen when building, whose limbs.h sizes
 * the limbs and whose multiply.c multiplies and squares; convert.c does the rest. Nothing else looks inside a
 * limb.
 *
 * An sg_pair holds two numbers, one per lane, and an sg_moduli their two odd moduli, which have the same
 * number of words and their top bits set. R is a power of two above both, of the kernel's choosing. Outputs
 * may be inputs. No branch or address depends on a value.
 */
#ifndef SG_KERNEL_H
#define SG_KERNEL_H

/* Beyond the kernel's fields, sg_moduli offers `n`, the two moduli as words; `words`; and `radix_bits`, log2
 * R. */
#include "bignum/pair.h"

void sg_moduli_init(sg_moduli *m, const uint32_t *n0, const uint32_t *n1, size_t words);

/* Takes any numbers of m->words words, reduced or not. */
void sg_pair_load(sg_pair *out, const uint32_t *x0, const uint32_t *x1, const sg_moduli *m);
/* Gives the least residues. `a` must be the result of a multiplication or squaring. Where the lanes are
 * equal, x0 and x1 may be one array. */
void sg_pair_store(uint32_t *x0, uint32_t *x1, const sg_pair *a, const sg_moduli *m);

/* One lane of a, then one lane of b. The two moduli must be equal. */
void sg_pair_join(sg_pair *out, const sg_pair *a, int lane_a, const sg_pair *b, int lane_b,
                  const sg_moduli *m);

/* a b / R and a a / R, modulo each lane's n. */
void sg_pair_mul(sg_pair *out, const sg_pair *a, const sg_pair *b, const sg_moduli *m);
void sg_pair_sqr(sg_pair *out, const sg_pair *a, const sg_moduli *m);

#define SG_WINDOW_BITS 4
#define SG_WINDOW_SIZE (1u << SG_WINDOW_BITS)

/* Lane 0 of table[index0] and lane 1 of table[index1], by reading every entry. */
void sg_pair_select(sg_pair *out, const sg_pair table[SG_WINDOW_SIZE], uint32_t index0, uint32_t index1,
                    const sg_moduli *m);

#endif
