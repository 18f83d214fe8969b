/** `1:05:09` */
export function clockText(ms: number): string {
  const size = Math.abs(ms);
  return `${ms < 0 ? "-" : ""}${Math.floor(size / 3_600_000)}${new Date(size).toISOString().slice(13, 19)}`;
}
