export const VARIANTS = {};
