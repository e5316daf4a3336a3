#include "ec/comb.h"
#include "lanes.h"

void sg_comb_init(sg_comb *comb, const sg_point *point) {
  sg_point tooth = *point;
  sg_point_identity(&comb->entry[0]);
  for (int j = 0; j < SG_COMB_TEETH; j++) {
    for (int i = 0; j > 0 && i < SG_COMB_SPACING; i++) sg_point_add(&tooth, &tooth, &tooth);
    for (int i = 0; i < 1 << j; i++) sg_point_add(&comb->entry[(1 << j) + i], &comb->entry[i], &tooth);
  }
}

static const sg_comb *generator_comb(void) {
  static sg_comb comb;
  static bool filled;
  if (!filled) {
    sg_point generator;
    sg_point_generator(&generator);
    sg_comb_init(&comb, &generator);
    filled = true;
  }
  return &comb;
}

static uint32_t teeth_at(const sg_u256 *k, int column) {
  uint32_t index = 0;
  for (int j = 0, bit = column; bit < 256; j++, bit += SG_COMB_SPACING)
    index |= (k->word[bit / 32] >> bit % 32 & 1) << j;
  return index;
}

static void select_entry(sg_point *out, const sg_comb *comb, uint32_t wanted) {
  enum { PARTS = sizeof(sg_point) / sizeof(sg_u32x4) };
  sg_u32x4 chosen[PARTS] = {0}, parts[PARTS], index = {0};
  for (size_t i = 0; i < 1 << SG_COMB_TEETH; i++, index += 1) {
    sg_u32x4 mask = (sg_u32x4)(index == wanted);
    memcpy(parts, &comb->entry[i], sizeof parts);
    for (size_t j = 0; j < PARTS; j++) chosen[j] |= parts[j] & mask;
  }
  memcpy(out, chosen, sizeof chosen);
}

void sg_comb_base(sg_point *out, const sg_u256 *k) {
  const sg_comb *comb = generator_comb();
  sg_point_identity(out);
  for (int column = SG_COMB_SPACING - 1; column >= 0; column--) {
    sg_point entry;
    select_entry(&entry, comb, teeth_at(k, column));
    sg_point_add(out, out, out);
    sg_point_add(out, out, &entry);
  }
}

void sg_comb_sum_var(sg_point *out, const sg_u256 *u, const sg_u256 *v, const sg_comb *comb) {
  const sg_comb *base = generator_comb();
  sg_point_identity(out);
  for (int column = SG_COMB_SPACING - 1; column >= 0; column--) {
    sg_point_add(out, out, out);
    sg_point_add(out, out, &base->entry[teeth_at(u, column)]);
    sg_point_add(out, out, &comb->entry[teeth_at(v, column)]);
  }
}
