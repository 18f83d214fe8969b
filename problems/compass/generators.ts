import { type Edge, generator, type Random } from "dicast/kit";
import type { Input } from "./input.ts";

/** Hides the order in which the caves, counted from 0, were dug. */
function relabelled(random: Random, n: number, dug: readonly Edge[]): Input {
  const label = random.permutation(n);
  return { n, m: dug.length, tunnels: random.shuffle(dug).map(({ u, v }) => ({ u: label[u], v: label[v] })) };
}

export const tree = generator(
  { n: [2, 1000], shape: ["random", "path", "star", "caterpillar", "binary"] },
  (random, { n, shape }): Input => ({ n, m: n - 1, tunnels: random.tree(n, shape) }),
);

/** A long passage into a binary tree. The middle of the longest path is far from the bulk of the caves. */
export const broom = generator({ n: [2, 1000], handle: [0, 100, 30] }, (random, { n, handle }) => {
  const root = Math.floor(((n - 1) * handle) / 100);
  const parent = (cave: number) => (cave <= root ? cave - 1 : root + ((cave - root - 1) >> 1));
  return relabelled(
    random,
    n,
    random.array(n - 1, (at) => ({ u: parent(at + 1), v: at + 1 })),
  );
});

/** Rows of `width` caves, joined across and down: many shortest paths tie. With `wrap`, the last cave joins the first. */
export const grid = generator(
  { n: [2, 1000], width: [1, 40, 25], wrap: ["no", "yes"] },
  (random, { n, width, wrap }) => {
    const dug: Edge[] = [];
    for (let cave = 1; cave < n; cave++) {
      if (cave % width > 0) dug.push({ u: cave - 1, v: cave });
      if (cave >= width) dug.push({ u: cave - width, v: cave });
    }
    if (wrap === "yes" && n > width + 1) dug.push({ u: n - 1, v: 0 });
    return relabelled(random, n, dug);
  },
);
