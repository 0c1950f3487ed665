/** Cents as `-1234.50`. */
export const formatCents = (cents: number): string => (cents / 100).toFixed(2);

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
