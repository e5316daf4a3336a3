// Runs a straight-line program on every lane. A workgroup shares one modulus and so one program: nothing diverges.
// All state is in `numbers`, so a program can stop after any step and go on in the next submission.

const ADD = 1u;

struct Step {
  operation: u32,
  out: u32,
  a: u32,
  b: u32,
}

// One program of `program_length` steps for each modulus.
@group(0) @binding(2) var<storage, read> programs: array<Step>;

// out = a + b, not reduced.
fn add(out: u32, a: u32, b: u32) {
  var carry = 0u;
  for (var i = 0u; i < batch.tiles * TILE_WORDS; i++) {
    let sum = read_digit(a, i) + read_digit(b, i) + carry;
    write_digit(out, i, sum);
    carry = sum >> DIGIT_BITS;
  }
}

@compute @workgroup_size(LANES)
fn run(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let lane = lane_of(id, groups);
  if (lane.item >= batch.items) {
    return;
  }
  for (var i = batch.first_step; i < batch.end_step; i++) {
    let step = programs[lane.modulus * batch.program_length + i];
    let out = address(lane, step.out);
    let a = address(lane, step.a);
    let b = address(lane, step.b);
    if (step.operation == ADD) {
      add(out, a, b);
    } else {
      multiply(lane, out, a, b);
    }
  }
}
