/**
 * The same as `{ ...base, ...added }`. V8 gives each result of that a shape of its own, which slows the code that reads
 * them and has it compiled again for every run. Use this for an object that a run reads for each message.
 */
export const extended = <Base extends object, Added extends object>(base: Base, added: Added) =>
  Object.assign({}, base, added) as Omit<Base, keyof Added> & Added;
