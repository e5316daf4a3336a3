export const compact = (value: number): string => value.toLocaleString('en-US', { notation: 'compact' });
