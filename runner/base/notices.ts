const listeners = new Set<(message: string) => void>();

/** Tells the user of slow one-off work, or of something that they should know. The engine itself never prints. */
export function announce(message: string): void {
  for (const listener of listeners) listener(message);
}

/** Returns the function that unsubscribes. */
export function onNotice(listener: (message: string) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
