/* Where sg_point_add_distinct is used here, its points are multiples of P by two numbers that have no set bit
 * in common and a sum below n. So they differ, unless both numbers are 0. */
#include "ec/comb.h"
#include "bignum/division.h"

enum { ENTRIES = 1 << SG_COMB_TEETH };

/* The generator has a comb for each block of columns, so that k G takes 11 doublings. */
enum { BLOCKS = 4, BLOCK_COLUMNS = (SG_COMB_SPACING + BLOCKS - 1) / BLOCKS };

static void double_repeatedly(sg_point *point, int times) {
  while (times-- > 0) sg_point_double(point);
}

void sg_comb_init(sg_comb *comb, const sg_point *point) {
  sg_point points[ENTRIES];
  sg_entry teeth[SG_COMB_TEETH];
  points[0] = *point;
  for (int j = 1; j < SG_COMB_TEETH; j++) {
    points[j] = points[j - 1];
    double_repeatedly(&points[j], SG_COMB_SPACING);
  }
  sg_points_to_entries(teeth, points, SG_COMB_TEETH);
  for (int j = 0; j < SG_COMB_TEETH; j++) {
    sg_point_from_entry(&points[1 << j], &teeth[j]);
    for (int i = 1; i < 1 << j; i++) sg_point_add_distinct(&points[(1 << j) + i], &points[i], &teeth[j]);
  }
  comb->entry[0] = (sg_entry){0};
  sg_points_to_entries(comb->entry + 1, points + 1, ENTRIES - 1);
}

/* The comb of 2^(block BLOCK_COLUMNS) G, filled when it is first needed. */
static const sg_comb *generator_comb(int block) {
  static sg_comb combs[BLOCKS];
  static bool filled[BLOCKS];
  if (!filled[block]) {
    sg_point point;
    sg_point_generator(&point);
    double_repeatedly(&point, block * BLOCK_COLUMNS);
    sg_comb_init(&combs[block], &point);
    filled[block] = true;
  }
  return &combs[block];
}

static uint32_t teeth_at(const sg_u256 *k, int column) {
  uint32_t index = 0;
  for (int j = 0; j < SG_COMB_TEETH; j++)
    index |= sg_bit(k->word, (size_t)(column + j * SG_COMB_SPACING), SG_FIELD_WORDS) << j;
  return index;
}

static void select_entry(sg_entry *out, const sg_comb *comb, uint32_t wanted) {
  enum { PARTS = sizeof(sg_entry) / sizeof(sg_u32x4) };
  sg_u32x4 chosen[PARTS] = {0}, parts[PARTS], index = {0};
  for (size_t i = 0; i < ENTRIES; i++, index += 1) {
    sg_u32x4 mask = (sg_u32x4)(index == wanted);
    memcpy(parts, &comb->entry[i], sizeof parts);
    for (size_t j = 0; j < PARTS; j++) chosen[j] |= parts[j] & mask;
  }
  memcpy(out, chosen, sizeof chosen);
}

static void replace_if(sg_point *point, const sg_point *other, bool condition) {
  int32_t mask = -(int32_t)condition;
  SG_PIN(mask);
  for (int i = 0; i < SG_FIELD_LIMBS; i++) {
    point->x.limb[i] ^= (point->x.limb[i] ^ other->x.limb[i]) & mask;
    point->y.limb[i] ^= (point->y.limb[i] ^ other->y.limb[i]) & mask;
    point->z.limb[i] ^= (point->z.limb[i] ^ other->z.limb[i]) & mask;
  }
}

void sg_comb_base(sg_point *out, const sg_u256 *k) {
  /* The sum is the identity until some bit of k has been set. */
  uint32_t bits_so_far = 0;
  *out = (sg_point){0};
  for (int offset = BLOCK_COLUMNS - 1; offset >= 0; offset--) {
    sg_point_double(out);
    for (int block = 0, column = offset; column < SG_COMB_SPACING; block++, column += BLOCK_COLUMNS) {
      const uint32_t index = teeth_at(k, column);
      sg_entry entry;
      sg_point sum, alone;
      select_entry(&entry, generator_comb(block), index);
      sg_point_add_distinct(&sum, out, &entry);
      sg_point_from_entry(&alone, &entry);
      replace_if(&sum, &alone, bits_so_far == 0);
      replace_if(out, &sum, index != 0);
      bits_so_far |= index;
    }
  }
}

static void add_entry_var(sg_point *sum, const sg_comb *comb, uint32_t index) {
  if (index != 0) sg_point_add_var(sum, &comb->entry[index]);
}

void sg_comb_sum_var(sg_point *out, const sg_u256 *u, const sg_u256 *v, const sg_comb *comb) {
  const sg_comb *base = generator_comb(0);
  *out = (sg_point){0};
  for (int column = SG_COMB_SPACING - 1; column >= 0; column--) {
    sg_point_double(out);
    add_entry_var(out, base, teeth_at(u, column));
    add_entry_var(out, comb, teeth_at(v, column));
  }
}
