/* y^2 + x y = x^3 + a x^2 + b over GF(2^m), in Lopez and Dahab's coordinates: (x / z, y / z^2). */
#include "ec/binary_field.h"
#include "ec/curve.h"

typedef sg_coordinate number;

/* Three of the curves have a = 1, and the Koblitz curve b = 1 too. */
static void scale(number *out, const number *x, const number *constant, const sg_binary_field *f) {
  if (constant->limb[0] == 1 && (constant->limb[1] | constant->limb[2] | constant->limb[3]) == 0)
    *out = *x;
  else
    sg_gf_mul(out, x, constant, f);
}

static bool admits(const sg_affine *point, const sg_group *group) {
  const sg_binary_field *f = group->defined->field;
  number left, right;
  if ((point->x.limb[f->limbs - 1] | point->y.limb[f->limbs - 1]) >> f->degree % 64) return false;
  sg_gf_add(&left, &point->y, &point->x);
  sg_gf_mul(&left, &left, &point->y, f);
  sg_gf_add(&right, &point->x, &group->a);
  sg_gf_mul(&right, &right, &point->x, f);
  sg_gf_mul(&right, &right, &point->x, f);
  sg_gf_add(&right, &right, &group->b);
  /* x = 0 is the point of order 2. */
  return sg_words_equal(left.word, right.word, 8) && !sg_is_zero(&point->x);
}

/* With t = b z^4:  z' = x^2 z^2,  x' = x^4 + t,  y' = t z' + x' (a z' + y^2 + t) */
static void twice(sg_projective *point, const sg_group *group) {
  const sg_binary_field *f = group->defined->field;
  number t, u;
  sg_gf_square(&t, &point->z, f);
  sg_gf_square(&u, &point->x, f);
  sg_gf_mul(&point->z, &t, &u, f);
  sg_gf_square(&t, &t, f);
  scale(&t, &t, &group->b, f);
  sg_gf_square(&u, &u, f);
  sg_gf_add(&point->x, &u, &t);
  sg_gf_square(&point->y, &point->y, f);
  scale(&u, &point->z, &group->a, f);
  sg_gf_add(&u, &u, &point->y);
  sg_gf_add(&u, &u, &t);
  sg_gf_mul(&u, &u, &point->x, f);
  sg_gf_mul(&t, &t, &point->z, f);
  sg_gf_add(&point->y, &t, &u);
}

static bool add_affine(sg_projective *sum, const sg_affine *point, const sg_group *group) {
  const sg_binary_field *f = group->defined->field;
  number dx, dy, c, t;
  /* The differences in x and in y. Opposite points have dx = 0, and so give z' = 0. */
  sg_gf_mul(&dx, &point->x, &sum->z, f);
  sg_gf_add(&dx, &dx, &sum->x);
  sg_gf_square(&dy, &sum->z, f);
  sg_gf_mul(&dy, &dy, &point->y, f);
  sg_gf_add(&dy, &dy, &sum->y);
  if (sg_is_zero(&dx) && sg_is_zero(&dy)) return false;
  /* With c = z dx:  z' = c^2,  x' = dy^2 + c (dy + dx^2 + a c) */
  sg_gf_mul(&c, &sum->z, &dx, f);
  sg_gf_square(&sum->z, &c, f);
  sg_gf_square(&dx, &dx, f);
  scale(&t, &c, &group->a, f);
  sg_gf_add(&t, &t, &dx);
  sg_gf_add(&t, &t, &dy);
  sg_gf_mul(&t, &t, &c, f);
  sg_gf_square(&sum->x, &dy, f);
  sg_gf_add(&sum->x, &sum->x, &t);
  /* With the affine point (u, v):  y' = (u z' + x')(dy c + z') + (u + v) z'^2 */
  sg_gf_mul(&c, &c, &dy, f);
  sg_gf_add(&c, &c, &sum->z);
  sg_gf_mul(&t, &point->x, &sum->z, f);
  sg_gf_add(&t, &t, &sum->x);
  sg_gf_mul(&sum->y, &t, &c, f);
  sg_gf_add(&t, &point->x, &point->y);
  sg_gf_square(&c, &sum->z, f);
  sg_gf_mul(&t, &t, &c, f);
  sg_gf_add(&sum->y, &sum->y, &t);
  return true;
}

static void to_affine(sg_affine *out, const sg_projective *point, const sg_group *group) {
  const sg_binary_field *f = group->defined->field;
  number inverse;
  sg_gf_invert(&inverse, &point->z, f);
  sg_gf_mul(&out->x, &point->x, &inverse, f);
  sg_gf_square(&inverse, &inverse, f);
  sg_gf_mul(&out->y, &point->y, &inverse, f);
}

const sg_curve_law sg_binary_law = {admits, twice, add_affine, to_affine};
