/* A target is one verifier with one genuine claim. A claim is all that a verifier is told by others, as a
 * list of fields: first the signature, then keys and messages. */
#ifndef TARGET_H
#define TARGET_H

#include "sigscope_rivals.h"

#define MOST_FIELDS 12

typedef struct {
  sg_bytes field[MOST_FIELDS];
  size_t count;
} claim;

typedef struct target {
  const char *name;
  /* The group, design or exponent. */
  uint32_t variant;
  bool (*accepts)(const struct target *, const claim *);
  claim genuine;
  /* Made once from the genuine key, where that is slow. */
  sg_bytes prepared;
} target;

void add_target(target);
void add_rsa_targets(void);
void add_other_targets(void);

void must(sg_error);
/* A heap block of exactly this size. It lasts until the input has been judged, or from start-up for good. */
sg_buffer block(size_t length);
sg_bytes view(sg_buffer);
sg_bytes text(const char *);
/* 32 bytes, different at each call and the same on every run. */
sg_bytes next_seed(void);
bool same(sg_bytes, sg_bytes);
/* Big-endian. False unless the field has four bytes for each word. */
bool read_words(uint32_t *words, size_t count, sg_bytes field);
sg_bytes written_words(const uint32_t *words, size_t count);

/* Where a verifier writes its one result. */
extern const sg_buffer result;
/* Of the call that has just filled `result`. */
bool passed(sg_error);

#endif
