#include "ec/point.h"

/* b, in Montgomery form. */
static const sg_u256 curve_b = {
    {0x29c4bddf, 0xd89cdf62, 0x78843090, 0xacf005cd, 0xf7212ed6, 0xe5a220ab, 0x04874834, 0xdc30061d}};
static const sg_u256 generator_x = {
    {0xd898c296, 0xf4a13945, 0x2deb33a0, 0x77037d81, 0x63a440f2, 0xf8bce6e5, 0xe12c4247, 0x6b17d1f2}};
static const sg_u256 generator_y = {
    {0x37bf51f5, 0xcbb64068, 0x6b315ece, 0x2bce3357, 0x7c0f9e16, 0x8ee7eb4a, 0xfe1a7f9b, 0x4fe342e2}};
static const sg_u256 one = {{1}};

static void triple(sg_u256 *out, const sg_u256 *a) {
  sg_u256 twice;
  sg_add_p(&twice, a, a);
  sg_add_p(out, &twice, a);
}

static void lift(sg_point *out, const sg_u256 *x, const sg_u256 *y) {
  sg_field_enter(&out->x, x, &sg_p256_p);
  sg_field_enter(&out->y, y, &sg_p256_p);
  sg_field_enter(&out->z, &one, &sg_p256_p);
}

void sg_point_identity(sg_point *out) {
  /* Any y other than 0 will do. */
  *out = (sg_point){.y = one};
}

void sg_point_generator(sg_point *out) {
  lift(out, &generator_x, &generator_y);
}

bool sg_point_from_affine(sg_point *out, const sg_u256 *x, const sg_u256 *y) {
  const uint32_t *p = sg_p256_p.modulus.word;
  if (!sg_words_less(x->word, p, SG_FIELD_WORDS) || !sg_words_less(y->word, p, SG_FIELD_WORDS)) return false;
  lift(out, x, y);
  sg_u256 left, right, three_x;
  sg_mul_p(&left, &out->y, &out->y);
  sg_mul_p(&right, &out->x, &out->x);
  sg_mul_p(&right, &right, &out->x);
  triple(&three_x, &out->x);
  sg_sub_p(&right, &right, &three_x);
  sg_add_p(&right, &right, &curve_b);
  return sg_words_equal(left.word, right.word, SG_FIELD_WORDS);
}

void sg_point_to_affine(sg_u256 *x, sg_u256 *y, const sg_point *point) {
  sg_u256 inverse;
  sg_field_invert(&inverse, &point->z, &sg_p256_p);
  sg_field_leave(&inverse, &inverse, &sg_p256_p);
  sg_mul_p(x, &point->x, &inverse);
  sg_mul_p(y, &point->y, &inverse);
}

/* u1 v2 + u2 v1 with one product, given uu = u1 u2 and vv = v1 v2. */
static void cross(sg_u256 *out, const sg_u256 *u1, const sg_u256 *v1, const sg_u256 *u2, const sg_u256 *v2,
                  const sg_u256 *uu, const sg_u256 *vv) {
  sg_u256 second;
  sg_add_p(out, u1, v1);
  sg_add_p(&second, u2, v2);
  sg_mul_p(out, out, &second);
  sg_sub_p(out, out, uu);
  sg_sub_p(out, out, vv);
}

/* The complete law of Renes, Costello and Batina (Eurocrypt 2016) for a = -3. */
void sg_point_add(sg_point *out, const sg_point *a, const sg_point *b) {
  sg_u256 xx, yy, zz, xy, xz, yz;
  sg_mul_p(&xx, &a->x, &b->x);
  sg_mul_p(&yy, &a->y, &b->y);
  sg_mul_p(&zz, &a->z, &b->z);
  cross(&xy, &a->x, &a->y, &b->x, &b->y, &xx, &yy);
  cross(&xz, &a->x, &a->z, &b->x, &b->z, &xx, &zz);
  cross(&yz, &a->y, &a->z, &b->y, &b->z, &yy, &zz);

  /* plus, minus = yy +- 3 (xz - b zz) */
  sg_u256 t, plus, minus;
  sg_mul_p(&t, &curve_b, &zz);
  sg_sub_p(&t, &xz, &t);
  triple(&t, &t);
  sg_add_p(&plus, &yy, &t);
  sg_sub_p(&minus, &yy, &t);

  /* u = 3 (b xz - xx - 3 zz),  v = 3 (xx - zz) */
  sg_u256 u, v;
  sg_mul_p(&u, &curve_b, &xz);
  sg_sub_p(&u, &u, &xx);
  triple(&t, &zz);
  sg_sub_p(&u, &u, &t);
  triple(&u, &u);
  sg_sub_p(&v, &xx, &zz);
  triple(&v, &v);

  /* x = xy plus - yz u,  y = plus minus + u v,  z = yz minus + xy v */
  sg_mul_p(&out->x, &xy, &plus);
  sg_mul_p(&t, &yz, &u);
  sg_sub_p(&out->x, &out->x, &t);
  sg_mul_p(&out->y, &plus, &minus);
  sg_mul_p(&t, &u, &v);
  sg_add_p(&out->y, &out->y, &t);
  sg_mul_p(&out->z, &yz, &minus);
  sg_mul_p(&t, &xy, &v);
  sg_add_p(&out->z, &out->z, &t);
}
