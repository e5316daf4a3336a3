#include "boundary.h"

const char sg_fault[] = "an RSA private operation failed its fault check, so its result was withheld";

static const char wrong_output[] = "the output buffer has the wrong length";

bool sg_is_fault(sg_error error) {
  return error == sg_fault;
}

sg_error sg_require_output(sg_buffer out, size_t count, size_t each) {
  size_t total;
  SG_REQUIRE(!__builtin_mul_overflow(count, each, &total) && out.length == total, wrong_output);
  return NULL;
}

sg_error sg_take_output(uint8_t **taken, sg_buffer *rest, size_t length) {
  SG_REQUIRE(length <= rest->length, wrong_output);
  *taken = rest->data;
  rest->data += length;
  rest->length -= length;
  return NULL;
}

sg_error sg_require_used_up(sg_buffer rest) {
  SG_REQUIRE(rest.length == 0, wrong_output);
  return NULL;
}
