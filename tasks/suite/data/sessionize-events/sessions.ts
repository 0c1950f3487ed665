export interface Activity {
  /** Seconds since the epoch. */
  at: number;
  type: string;
}

/** One user's figures from the events that count. */
export function summarise(events: readonly Activity[], idleSeconds: number) {
  const figures = { sessions: 0, events: 0, seconds: 0 };
  let previous: Activity | undefined;
  for (const event of events.filter(({ type }) => type !== "heartbeat").sort((a, b) => a.at - b.at)) {
    if (!previous || previous.type === "sign_out" || event.at - previous.at > idleSeconds) figures.sessions++;
    else figures.seconds += event.at - previous.at;
    figures.events++;
    previous = event;
  }
  return figures;
}
