/** The board's own limits, beside those of the format in the schemas. */
export const BOARD_LIMITS = {
  /** An entry's figures are worked out in memory, from all of its trials. */
  entryRuns: 500,
  entryTrials: 20_000,
  leaderboardRows: 3_000,
  /** For an upload to finish, or until the ticket runs out if that is later. */
  uploadHours: 24,
} as const;
