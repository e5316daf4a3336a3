// How many cases a property or fuzz test tries. `npm run test:full` sets FUZZ_TIMES to 1, and more makes a longer search.
export const cases = (inFull) => Math.ceil(inFull * Number(process.env.FUZZ_TIMES ?? 0.1));
