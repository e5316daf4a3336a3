/* The group P-256: y^2 = x^3 - 3x + b. */
#ifndef SG_POINT_H
#define SG_POINT_H

#include "ec/field.h"

/* Projective, (x/z, y/z), in Montgomery form. The identity has z = 0. */
typedef struct {
  sg_u256 x, y, z;
} sg_point;

void sg_point_identity(sg_point *out);
void sg_point_generator(sg_point *out);
/* From plain coordinates; false unless they are below p and on the curve. */
bool sg_point_from_affine(sg_point *out, const sg_u256 *x, const sg_u256 *y);
/* To plain coordinates; the identity gives (0, 0). */
void sg_point_to_affine(sg_u256 *x, sg_u256 *y, const sg_point *point);
/* Right for every two points, equal or not, with no branch. */
void sg_point_add(sg_point *out, const sg_point *a, const sg_point *b);

#endif
