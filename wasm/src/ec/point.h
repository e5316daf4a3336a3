/* The group P-256: y^2 = x^3 - 3x + b. Only the function ending in _var branches on a point. */
#ifndef SG_POINT_H
#define SG_POINT_H

#include "ec/field.h"

/* Jacobian, (x / z^2, y / z^3), in Montgomery form. The identity has z = 0. */
typedef struct {
  sg_residue x, y, z;
} sg_point;

/* As tables hold a point: affine, in Montgomery form, and never the identity. */
typedef struct {
  sg_u256 x, y;
} sg_entry;

void sg_point_generator(sg_point *out);
/* From plain coordinates; false unless they are below p and on the curve. */
bool sg_point_from_affine(sg_point *out, const sg_u256 *x, const sg_u256 *y);
/* To plain coordinates; the identity gives (0, 0). */
void sg_point_to_affine(sg_u256 *x, sg_u256 *y, const sg_point *point);

void sg_point_from_entry(sg_point *out, const sg_entry *entry);
/* Shares one division between at least one point, none of them the identity. */
void sg_points_to_entries(sg_entry *entries, const sg_point *points, size_t count);

void sg_point_double(sg_point *point);
/* Gives z = 0, which is then wrong, if `a` is the identity or equals `b`. `out` must not be `a`. */
void sg_point_add_distinct(sg_point *out, const sg_point *a, const sg_entry *b);
/* Right for every sum. */
void sg_point_add_var(sg_point *sum, const sg_entry *entry);

#endif
