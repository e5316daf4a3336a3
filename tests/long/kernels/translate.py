"""Gives the WGSL on standard input to wgpu, and makes a pipeline for each entry point that the arguments name."""

import sys

import wgpu

# As in shaders/pipelines.ts.
BINDINGS = ["uniform", "storage", "read-only-storage", "read-only-storage", "storage"]

device = wgpu.gpu.request_adapter_sync().request_device_sync()
module = device.create_shader_module(code=sys.stdin.read())
entries = [{"binding": i, "visibility": "COMPUTE", "buffer": {"type": kind}} for i, kind in enumerate(BINDINGS)]
layout = device.create_pipeline_layout(bind_group_layouts=[device.create_bind_group_layout(entries=entries)])
for entry_point in sys.argv[1:]:
    device.create_compute_pipeline(layout=layout, compute={"module": module, "entry_point": entry_point})
