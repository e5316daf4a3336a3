/* What every public function uses to check its arguments. */
#ifndef SG_BOUNDARY_H
#define SG_BOUNDARY_H

#include "sigscope.h"

#define SG_REQUIRE(condition, cause)                                                                         \
  do {                                                                                                       \
    if (!(condition)) return cause;                                                                          \
  } while (0)

#define SG_TRY(call)                                                                                         \
  do {                                                                                                       \
    sg_error error_ = (call);                                                                                \
    if (error_) return error_;                                                                               \
  } while (0)

extern const char sg_fault[];

/* The output holds exactly `count` results of `each` bytes. */
sg_error sg_require_output(sg_buffer out, size_t count, size_t each);

/* For results of differing sizes: moves the first `length` bytes of `rest` to `taken`. After the last one,
 * sg_require_used_up checks that nothing is left. */
sg_error sg_take_output(uint8_t **taken, sg_buffer *rest, size_t length);
sg_error sg_require_used_up(sg_buffer rest);

#endif
