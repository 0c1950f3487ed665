export const MINUTE = 60;
export const DAY = 24 * 60 * MINUTE;

/** Times are stored as ISO text in UTC, which sorts as time does. */
export const secondsFromNow = (seconds: number): string => new Date(Date.now() + seconds * 1000).toISOString();

export const now = (): string => secondsFromNow(0);
