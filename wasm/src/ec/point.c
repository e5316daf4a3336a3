#include "ec/point.h"

static const sg_u256 curve_b = {
    {0x27d2604b, 0x3bce3c3e, 0xcc53b0f6, 0x651d06b0, 0x769886bc, 0xb3ebbd55, 0xaa3a93e7, 0x5ac635d8}};
static const sg_u256 generator_x = {
    {0xd898c296, 0xf4a13945, 0x2deb33a0, 0x77037d81, 0x63a440f2, 0xf8bce6e5, 0xe12c4247, 0x6b17d1f2}};
static const sg_u256 generator_y = {
    {0x37bf51f5, 0xcbb64068, 0x6b315ece, 0x2bce3357, 0x7c0f9e16, 0x8ee7eb4a, 0xfe1a7f9b, 0x4fe342e2}};
/* R mod p, the Montgomery form of 1. */
static const sg_residue one = {{0x00000020, 0x00000000, 0x00000000, 0x1fffc000, 0x1fffffff, 0x1fffffff,
                                0x1f7fffff, 0x03ffffff, 0x00000000}};

static const sg_field *const field = &sg_p256_p;

static void lift(sg_point *out, const sg_u256 *x, const sg_u256 *y) {
  sg_field_enter(&out->x, x, field);
  sg_field_enter(&out->y, y, field);
  out->z = one;
}

void sg_point_generator(sg_point *out) {
  lift(out, &generator_x, &generator_y);
}

bool sg_point_from_affine(sg_point *out, const sg_u256 *x, const sg_u256 *y) {
  const uint32_t *p = field->modulus.word;
  if (!sg_words_less(x->word, p, SG_FIELD_WORDS) || !sg_words_less(y->word, p, SG_FIELD_WORDS)) return false;
  lift(out, x, y);
  /* (x^2 - 3) x + b - y^2 */
  sg_residue rest, term;
  sg_sqr_p(&rest, &out->x);
  sg_combine_p(&rest, 1, &rest, -3, &one);
  sg_mul_p(&rest, &rest, &out->x);
  sg_field_enter(&term, &curve_b, field);
  sg_combine_p(&rest, 1, &rest, 1, &term);
  sg_sqr_p(&term, &out->y);
  sg_sub_p(&rest, &rest, &term);
  return sg_is_zero_p_var(&rest);
}

/* The Montgomery form of 1 / z is R^2 / (z R). */
static void invert(sg_residue *out, const sg_residue *z) {
  sg_field_divide(out, &field->radix_squared, z, field);
}

static void divide_by_z(sg_residue *x, sg_residue *y, const sg_point *point, const sg_residue *z_inverse) {
  sg_sqr_p(y, z_inverse);
  sg_mul_p(x, y, &point->x);
  sg_mul_p(y, y, z_inverse);
  sg_mul_p(y, y, &point->y);
}

void sg_point_to_affine(sg_u256 *x, sg_u256 *y, const sg_point *point) {
  sg_residue z_inverse, affine_x, affine_y;
  invert(&z_inverse, &point->z);
  divide_by_z(&affine_x, &affine_y, point, &z_inverse);
  sg_field_leave(x, &affine_x, field);
  sg_field_leave(y, &affine_y, field);
}

void sg_point_from_entry(sg_point *out, const sg_entry *entry) {
  sg_residue_load(&out->x, &entry->x);
  sg_residue_load(&out->y, &entry->y);
  out->z = one;
}

/* Montgomery's trick. Until it is due, an entry holds the product of every z before its own. */
void sg_points_to_entries(sg_entry *entries, const sg_point *points, size_t count) {
  sg_residue product = one, z_inverse, x, y;
  for (size_t i = 0; i < count; i++) {
    sg_residue_store(&entries[i].x, &product, field);
    sg_mul_p(&product, &product, &points[i].z);
  }
  invert(&product, &product);
  for (size_t i = count; i-- > 0;) {
    sg_residue_load(&z_inverse, &entries[i].x);
    sg_mul_p(&z_inverse, &z_inverse, &product);
    sg_mul_p(&product, &product, &points[i].z);
    divide_by_z(&x, &y, &points[i], &z_inverse);
    sg_residue_store(&entries[i].x, &x, field);
    sg_residue_store(&entries[i].y, &y, field);
  }
}

void sg_point_double(sg_point *point) {
  sg_residue m, s, t, yy;
  /* m = 3 (x - z^2)(x + z^2) */
  sg_sqr_p(&t, &point->z);
  sg_sub_p(&m, &point->x, &t);
  sg_combine_p(&t, 3, &point->x, 3, &t);
  sg_mul_p(&m, &m, &t);
  /* z = 2 y z,  s = x y^2 */
  sg_combine_p(&t, 1, &point->y, 1, &point->y);
  sg_mul_p(&point->z, &point->z, &t);
  sg_sqr_p(&yy, &point->y);
  sg_mul_p(&s, &yy, &point->x);
  /* x = m^2 - 8 s,  y = m (4 s - x) - 8 y^4 */
  sg_sqr_p(&t, &m);
  sg_combine_p(&point->x, 1, &t, -8, &s);
  sg_sqr_p(&yy, &yy);
  sg_combine_p(&s, 4, &s, -1, &point->x);
  sg_mul_p(&s, &s, &m);
  sg_combine_p(&point->y, 1, &s, -8, &yy);
}

void sg_point_add_distinct(sg_point *out, const sg_point *a, const sg_entry *b) {
  sg_residue h, r, v, t, cube;
  /* h and r are the differences in x and in y. */
  sg_residue_load(&h, &b->x);
  sg_residue_load(&r, &b->y);
  sg_sqr_p(&t, &a->z);
  sg_mul_p(&r, &r, &a->z);
  sg_mul_p(&h, &h, &t);
  sg_mul_p(&r, &r, &t);
  sg_sub_p(&h, &h, &a->x);
  sg_sub_p(&r, &r, &a->y);
  /* z = z h,  v = x h^2,  x = r^2 - h^3 - 2 v,  y = r (v - x) - y h^3 */
  sg_sqr_p(&v, &h);
  sg_sqr_p(&t, &r);
  sg_mul_p(&cube, &v, &h);
  sg_mul_p(&v, &v, &a->x);
  sg_sub_p(&t, &t, &cube);
  sg_combine_p(&out->x, 1, &t, -2, &v);
  sg_mul_p(&cube, &cube, &a->y);
  sg_sub_p(&v, &v, &out->x);
  sg_mul_p(&v, &v, &r);
  sg_mul_p(&out->z, &a->z, &h);
  sg_sub_p(&out->y, &v, &cube);
}

void sg_point_add_var(sg_point *sum, const sg_entry *entry) {
  if (sg_is_zero_p_var(&sum->z)) {
    sg_point_from_entry(sum, entry);
    return;
  }
  sg_point out;
  sg_point_add_distinct(&out, sum, entry);
  /* Equal points have h = 0 and r = 0. Opposite points have only h = 0, and rightly give the identity. */
  if (sg_is_zero_p_var(&out.z) && sg_is_zero_p_var(&out.x))
    sg_point_double(sum);
  else
    *sum = out;
}
