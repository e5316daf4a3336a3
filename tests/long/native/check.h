/* The native checks' helpers. Every buffer is a heap block of its exact size, so that AddressSanitizer sees a
 * single byte read or written out of bounds. */
#ifndef CHECK_H
#define CHECK_H

#include "sigscope.h"

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
#define SUCCEEDS(call) check_success(call, __FILE__, __LINE__)

void check_that(bool holds, const char *text, const char *file, int line);
void check_success(sg_error error, const char *file, int line);

/* Blocks last until the suite ends. */
sg_buffer buffer(size_t length);
/* The same sequence on every run. */
uint32_t random_word(void);
sg_bytes noise(size_t length);
sg_bytes from_hex(const char *hex);
sg_bytes view(sg_buffer bytes);
/* A copy, cut short or padded with zeros. */
sg_bytes resized(sg_bytes bytes, size_t length);
sg_bytes flipped(sg_bytes bytes, size_t bit);
bool same(sg_bytes a, sg_bytes b);

void check_kernel(void);
void check_hash(void);
void check_rsa(void);
void check_lomos(void);
void check_p256(void);
void check_rivals(void);

#endif
