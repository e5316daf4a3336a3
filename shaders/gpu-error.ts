type GpuFailure =
  | 'no-webgpu' // the browser, or this context, has none
  | 'refused' // it gave no adapter, or the adapter gave no device
  | 'compile' // the kernels did not compile
  | 'lost' // the device was lost, ran out of memory or rejected a command
  | 'destroyed'; // `destroy` was called

/** The GPU cannot be used. The message is fit to show in a notice. */
export class GpuError extends Error {
  override readonly name = 'GpuError';
  readonly reason: GpuFailure;

  constructor(reason: GpuFailure, summary: string, cause?: unknown) {
    const detail = cause instanceof Error ? cause.message : cause;
    super(typeof detail === 'string' && detail ? `${summary}: ${detail}` : `${summary}.`, { cause });
    this.reason = reason;
  }
}
