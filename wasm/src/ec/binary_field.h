/* GF(2^m) in a polynomial basis: bit i of a coordinate is the coefficient of z^i. Outputs may be inputs. */
#ifndef SG_BINARY_FIELD_H
#define SG_BINARY_FIELD_H

#include "ec/group.h"

struct sg_binary_field {
  unsigned degree;
  size_t limbs;
  /* Reduces a product of 2 `limbs` limbs. */
  void (*reduce)(sg_coordinate *out, const uint64_t *product);
};

extern const sg_binary_field sg_gf113, sg_gf131, sg_gf163, sg_gf193, sg_gf233;

static inline void sg_gf_add(sg_coordinate *out, const sg_coordinate *a, const sg_coordinate *b) {
  for (size_t i = 0; i < 4; i++) out->limb[i] = a->limb[i] ^ b->limb[i];
}

void sg_gf_mul(sg_coordinate *out, const sg_coordinate *a, const sg_coordinate *b,
               const sg_binary_field *field);
void sg_gf_square(sg_coordinate *out, const sg_coordinate *a, const sg_binary_field *field);
void sg_gf_invert(sg_coordinate *out, const sg_coordinate *a, const sg_binary_field *field);

#endif
