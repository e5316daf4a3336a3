/* Runs the suite named on the command line. */
#include "check.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void **blocks;
static size_t block_count, checks_passed;

void check_that(bool holds, const char *text, const char *file, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    exit(1);
  }
  checks_passed++;
}

void check_success(sg_error error, const char *file, int line) {
  check_that(!error, error ? error : "", file, line);
}

sg_buffer buffer(size_t length) {
  if (length == 0) return (sg_buffer){NULL, 0};
  if (block_count % 4096 == 0) blocks = realloc(blocks, (block_count + 4096) * sizeof *blocks);
  void *block = calloc(length, 1);
  if (!blocks || !block) abort();
  blocks[block_count++] = block;
  return (sg_buffer){block, length};
}

uint32_t random_word(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1;
  return (uint32_t)(state >> 32);
}

sg_bytes noise(size_t length) {
  sg_buffer out = buffer(length);
  for (size_t i = 0; i < length; i++) out.data[i] = (uint8_t)(random_word() >> 24);
  return view(out);
}

sg_bytes from_hex(const char *hex) {
  sg_buffer out = buffer(strlen(hex) / 2);
  for (size_t i = 0; i < out.length; i++)
    if (sscanf(hex + 2 * i, "%2hhx", &out.data[i]) != 1) abort();
  return view(out);
}

sg_bytes view(sg_buffer bytes) {
  return (sg_bytes){bytes.data, bytes.length};
}

static sg_buffer copy(sg_bytes bytes, size_t length) {
  sg_buffer out = buffer(length);
  for (size_t i = 0; i < length && i < bytes.length; i++) out.data[i] = bytes.data[i];
  return out;
}

sg_bytes resized(sg_bytes bytes, size_t length) {
  return view(copy(bytes, length));
}

sg_bytes flipped(sg_bytes bytes, size_t bit) {
  sg_buffer out = copy(bytes, bytes.length);
  out.data[bit / 8] ^= (uint8_t)(0x80 >> bit % 8);
  return view(out);
}

bool same(sg_bytes a, sg_bytes b) {
  return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(void);
  } suites[] = {
      {"kernel", check_kernel}, {"hash", check_hash}, {"rsa", check_rsa},
      {"lomos", check_lomos},   {"p256", check_p256}, {"rivals", check_rivals},
  };
  for (size_t i = 0; i < sizeof suites / sizeof *suites; i++)
    if (argc == 2 && strcmp(argv[1], suites[i].name) == 0) suites[i].run();
  for (size_t i = 0; i < block_count; i++) free(blocks[i]);
  free(blocks);
  printf("%zu checks passed\n", checks_passed);
  return checks_passed == 0;
}
