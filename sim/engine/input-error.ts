/** A fault in what the user gave us. Its message names the place and the cause, and is shown as it is. */
export class InputError extends Error {
  override name = 'InputError';
}
