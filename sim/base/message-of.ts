/** Anything can be thrown, and a plug-in or a browser may throw what is no `Error`. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
