/* Arithmetic modulo P-256's two primes: p for coordinates and n, the group's order, for scalars.
 *
 * A residue has nine limbs of 29 bits. WebAssembly has no carry flag and no high product, and at this size a
 * whole column of a product fits 64 bits. Every function takes and gives residues within these bounds:
 *
 * Limbs.   The last is signed, and the others lie in [0, 2^29). A column of a b + q m has at most 18 products
 *          of two, and 18 2^58 < 2^63.
 * Values.  -m < x < 2m, for the modulus m. Products are Montgomery products with R = 2^261 > 32m, so
 *          (a b + q m) / R lies between -m / 8 and 9m / 8, and never needs a subtraction.
 *
 * Outputs may be inputs. Only the function ending in _var branches on a value. */
#ifndef SG_FIELD_H
#define SG_FIELD_H

#include "bignum/words.h"

#define SG_FIELD_WORDS 8
#define SG_FIELD_LIMBS 9
#define SG_FIELD_LIMB_BITS 29
#define SG_FIELD_LIMB_MASK ((1 << SG_FIELD_LIMB_BITS) - 1)

typedef struct {
  uint32_t word[SG_FIELD_WORDS];
} sg_u256;

typedef struct {
  int32_t limb[SG_FIELD_LIMBS];
} sg_residue;

typedef struct {
  sg_u256 modulus;
  /* The modulus again. Any of these limbs may be negative. */
  sg_residue limbs;
  sg_residue radix_squared;
  /* -1 / m mod 2^29 */
  uint32_t negated_inverse;
} sg_field;

extern const sg_field sg_p256_p, sg_p256_n;

/* Takes any number of 256 bits, reduced or not. */
SG_INLINE void sg_residue_load(sg_residue *out, const sg_u256 *a) {
#pragma GCC unroll 9
  for (int i = 0; i < SG_FIELD_LIMBS; i++) {
    const int bit = SG_FIELD_LIMB_BITS * i, at = bit / 32;
    const uint64_t above = at + 1 < SG_FIELD_WORDS ? a->word[at + 1] : 0;
    out->limb[i] = (int32_t)((above << 32 | a->word[at]) >> bit % 32 & SG_FIELD_LIMB_MASK);
  }
}

/* Gives the least residue. */
void sg_residue_store(sg_u256 *out, const sg_residue *a, const sg_field *field);

/* a b / R, and j a + k b for |j|, |k| <= 16. */
void sg_field_mul(sg_residue *out, const sg_residue *a, const sg_residue *b, const sg_field *field);
void sg_field_combine(sg_residue *out, int j, const sg_residue *a, int k, const sg_residue *b,
                      const sg_field *field);
/* a / b, with no factor of R; 0 if b is 0. */
void sg_field_divide(sg_residue *out, const sg_residue *a, const sg_residue *b, const sg_field *field);

/* From a plain number to its Montgomery form, a R, and back. */
void sg_field_enter(sg_residue *out, const sg_u256 *a, const sg_field *field);
void sg_field_leave(sg_u256 *out, const sg_residue *a, const sg_field *field);

/* Quicker versions for p. */
void sg_mul_p(sg_residue *out, const sg_residue *a, const sg_residue *b);
void sg_sqr_p(sg_residue *out, const sg_residue *a);
void sg_combine_p(sg_residue *out, int j, const sg_residue *a, int k, const sg_residue *b);
void sg_sub_p(sg_residue *out, const sg_residue *a, const sg_residue *b);
bool sg_is_zero_p_var(const sg_residue *a);

#endif
