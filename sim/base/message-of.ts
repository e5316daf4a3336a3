/** A plug-in or a browser may throw a value that is not an `Error`. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
