/* Multiples of fixed points on a small curve, by Lim and Lee's comb with six teeth. Two terms share their
 * doublings, which is Shamir's trick. Entry i of a table is the affine sum of 2^(j columns) P over the set
 * bits j of i. That multiple is below the order, so only the unused entry 0 is the identity. */
#include "ec/curve.h"
#include "bignum/division.h"

#define TEETH 6

static size_t columns_of(const sg_group *group) {
  return (group->order_bits + TEETH - 1) / TEETH;
}

static void add_entry(sg_projective *sum, const uint8_t *table, size_t index, const sg_group *group) {
  const sg_curve_law *law = group->defined->law;
  sg_affine point;
  if (index == 0) return;
  memcpy(&point, table + index * sizeof point, sizeof point);
  if (sg_is_zero(&sum->z))
    *sum = (sg_projective){point.x, point.y, {.word = {1}}};
  else if (!law->add(sum, &point, group))
    law->twice(sum, group);
}

static bool tabulate(uint8_t *table, const uint8_t *element, const sg_group *group) {
  const sg_curve_law *law = group->defined->law;
  const size_t length = group->defined->field_bytes;
  sg_affine point;
  sg_read_number(point.x.word, 8, element + 1, length);
  sg_read_number(point.y.word, 8, element + 1 + length, length);
  if (element[0] != 4 || !law->admits(&point, group)) return false;

  sg_projective tooth = {point.x, point.y, {.word = {1}}};
  memset(table, 0, sizeof point);
  for (size_t bit = 1; bit < 1 << TEETH; bit *= 2) {
    for (size_t i = 0; bit > 1 && i < columns_of(group); i++) law->twice(&tooth, group);
    for (size_t i = 0; i < bit; i++) {
      sg_projective sum = tooth;
      add_entry(&sum, table, i, group);
      law->to_affine(&point, &sum, group);
      memcpy(table + (bit + i) * sizeof point, &point, sizeof point);
    }
  }
  return true;
}

static bool combine(uint8_t *element, const sg_term *terms, size_t count, const sg_group *group) {
  const sg_curve_law *law = group->defined->law;
  const size_t columns = columns_of(group), length = group->defined->field_bytes;
  sg_projective sum = {0};
  for (size_t column = columns; column-- > 0;) {
    if (!sg_is_zero(&sum.z)) law->twice(&sum, group);
    for (size_t i = 0; i < count; i++) {
      size_t index = 0;
      for (size_t j = 0; j < TEETH; j++)
        index |= sg_bit(terms[i].exponent, j * columns + column, SG_SCALAR_WORDS) << j;
      add_entry(&sum, terms[i].table, index, group);
    }
  }
  if (sg_is_zero(&sum.z)) return false;
  sg_affine point;
  law->to_affine(&point, &sum, group);
  element[0] = 4;
  sg_write_number(element + 1, length, point.x.word);
  sg_write_number(element + 1 + length, length, point.y.word);
  return true;
}

const sg_group_kind sg_curve_kind = {sizeof(sg_affine) << TEETH, tabulate, combine};
