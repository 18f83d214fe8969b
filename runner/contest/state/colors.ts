/** Colours in which balloons are sold. */
const BALLOONS = [
  ...["#e5484d", "#3e8ef7", "#f5c400", "#30a46c", "#8e4ec6", "#f76b15", "#f48fc0"],
  ...["#12b5cb", "#9bd32f", "#8d5a3b", "#1f3a93", "#a9b1bd", "#4b5160"],
];

export function problemColor(index: number): string {
  return BALLOONS[index % BALLOONS.length];
}

/** Black or white, whichever reads better on the colour. */
export function inkOn(color: string): string {
  const [red, green, blue] = [1, 3, 5].map(
    (start) => (Number.parseInt(color.slice(start, start + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.3 ? "#14161c" : "#ffffff";
}
