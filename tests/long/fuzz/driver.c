/* libFuzzer's entry points. An input is a byte that picks the target, and then its claim's fields, each after
 * its length in two bytes. The oracle: a verifier accepts its genuine claim, and none that was not signed.
 * ECDSA's twin (r, n - s) is valid too, but is out of a mutation's reach. */
#include "target.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static target targets[64];
static size_t target_count;
static void *blocks[4096];
static size_t block_count;
static uint8_t check;
const sg_buffer result = {&check, 1};

static void fail(const char *what, const char *where) {
  fprintf(stderr, "%s: %s\n", what, where);
  abort();
}

void must(sg_error error) {
  if (error) fail("no genuine claim", error);
}

bool passed(sg_error error) {
  return !error && check == SG_OK;
}

void add_target(target added) {
  targets[target_count++] = added;
}

sg_buffer block(size_t length) {
  return (sg_buffer){blocks[block_count++] = malloc(length), length};
}

static void free_since(size_t kept) {
  while (block_count > kept) free(blocks[--block_count]);
}

sg_bytes view(sg_buffer bytes) {
  return (sg_bytes){bytes.data, bytes.length};
}

sg_bytes text(const char *words) {
  return (sg_bytes){(const uint8_t *)words, strlen(words)};
}

sg_bytes next_seed(void) {
  static uint32_t count;
  sg_buffer seed = block(SG_SEED_BYTES);
  must(sg_sha256(seed, written_words(&count, 1)));
  count++;
  return view(seed);
}

bool same(sg_bytes a, sg_bytes b) {
  return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

bool read_words(uint32_t *words, size_t count, sg_bytes field) {
  if (field.length != 4 * count) return false;
  for (size_t i = 0; i < field.length; i++) words[i / 4] = (i % 4 ? words[i / 4] << 8 : 0) | field.data[i];
  return true;
}

sg_bytes written_words(const uint32_t *words, size_t count) {
  sg_buffer out = block(4 * count);
  for (size_t i = 0; i < out.length; i++) out.data[i] = (uint8_t)(words[i / 4] >> (24 - 8 * (i % 4)));
  return view(out);
}

/* Each field gets a block of its own, so that AddressSanitizer sees one byte too many being read. */
static claim read_claim(const uint8_t *data, size_t size) {
  claim read = {0};
  while (size >= 2 && read.count < MOST_FIELDS) {
    const size_t stated = (size_t)data[0] << 8 | data[1];
    const sg_buffer field = block(stated < size - 2 ? stated : size - 2);
    memcpy(field.data, data + 2, field.length);
    read.field[read.count++] = view(field);
    data += 2 + field.length;
    size -= 2 + field.length;
  }
  return read;
}

static void write_seed(const char *folder, size_t index) {
  const target *chosen = &targets[index];
  char path[4096];
  snprintf(path, sizeof path, "%s/genuine-%zu-%s", folder, index, chosen->name);
  FILE *file = fopen(path, "wb");
  if (!file) fail("cannot write", path);
  fputc((int)index, file);
  for (size_t i = 0; i < chosen->genuine.count; i++) {
    const sg_bytes field = chosen->genuine.field[i];
    fputc((int)(field.length >> 8), file);
    fputc((int)(field.length & 255), file);
    fwrite(field.data, 1, field.length, file);
  }
  fclose(file);
}

static bool is_claim_of(const target *owner, const claim *made) {
  bool equal = made->count == owner->genuine.count;
  for (size_t i = 0; equal && i < made->count; i++) equal = same(made->field[i], owner->genuine.field[i]);
  return equal;
}

/* A claim brings its own key, so one target's may rightly hold for another. */
static bool is_genuine(const claim *made) {
  for (size_t i = 0; i < target_count; i++)
    if (is_claim_of(&targets[i], made)) return true;
  return false;
}

static void judge(const target *chosen, const claim *made) {
  const size_t kept = block_count;
  /* A verifier that writes no result is caught as one that accepts. */
  check = SG_OK;
  const bool accepted = made->count > 0 && chosen->accepts(chosen, made);
  if (accepted && !is_genuine(made)) fail("false accept", chosen->name);
  if (!accepted && is_claim_of(chosen, made)) fail("false reject", chosen->name);
  free_since(kept);
}

/* Judges the genuine claim with one field cut or padded to `length`, and one of its bytes changed by `mask`.
 */
static void judge_edited(const target *chosen, size_t index, size_t length, size_t at, uint8_t mask) {
  const size_t kept = block_count;
  claim made = chosen->genuine;
  const sg_bytes old = made.field[index];
  const sg_buffer field = block(length);
  for (size_t i = 0; i < length; i++)
    field.data[i] = (i < old.length ? old.data[i] : 0) ^ (i == at ? mask : 0);
  made.field[index] = view(field);
  judge(chosen, &made);
  free_since(kept);
}

/* Padding, top bits and lengths lie at the ends of fields, where random changes seldom land. */
static void judge_edges(const target *chosen) {
  for (size_t i = 0; i < chosen->genuine.count; i++) {
    const size_t length = chosen->genuine.field[i].length;
    judge_edited(chosen, i, length + 1, 0, 0);
    if (length == 0) continue;
    for (size_t cut = 0; cut < 4; cut++) judge_edited(chosen, i, cut, 0, 0);
    judge_edited(chosen, i, length - 1, 0, 0);
    for (unsigned bit = 0; bit < 8; bit++) {
      judge_edited(chosen, i, length, 0, (uint8_t)(1u << bit));
      judge_edited(chosen, i, length, length - 1, (uint8_t)(1u << bit));
    }
  }
}

/* With --begin last, it tries the edges and puts the genuine claims in the corpus folder, which comes first.
 */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
  add_rsa_targets();
  add_other_targets();
  if (strcmp((*argv)[*argc - 1], "--begin") != 0) return 0;
  for (size_t i = 0; i < target_count; i++) {
    judge_edges(&targets[i]);
    write_seed((*argv)[1], i);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  const size_t kept = block_count;
  const claim made = read_claim(data + 1, size - 1);
  judge(&targets[data[0] % target_count], &made);
  free_since(kept);
  return 0;
}
