/* The group laws of the small curves. */
#ifndef SG_CURVE_H
#define SG_CURVE_H

#include "ec/group.h"

typedef struct {
  sg_coordinate x, y;
} sg_affine;

/* In the coordinates of its law. z = 1 leaves x and y as they are, and z = 0 is the identity. */
typedef struct {
  sg_coordinate x, y, z;
} sg_projective;

struct sg_curve_law {
  /* Whether the point is on the curve, with its coordinates in the field and an order above 2. */
  bool (*admits)(const sg_affine *point, const sg_group *group);
  void (*twice)(sg_projective *point, const sg_group *group);
  /* These two are never given the identity. Where the points are equal, `add` does nothing and is false. */
  bool (*add)(sg_projective *sum, const sg_affine *point, const sg_group *group);
  void (*to_affine)(sg_affine *out, const sg_projective *point, const sg_group *group);
};

extern const sg_curve_law sg_secp160_law, sg_binary_law;

static inline bool sg_is_zero(const sg_coordinate *a) {
  return (a->limb[0] | a->limb[1] | a->limb[2] | a->limb[3]) == 0;
}

#endif
