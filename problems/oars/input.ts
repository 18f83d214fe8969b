import { type Infer, input, int } from "dicast/kit";

const oars = input
  .line({ n: int(2, 1000), m: int("n-1", "min(5000,n*(n-1)/2)"), k: int(0, 20) })
  .graph("canals", "n", "m", { connected: true, fields: { d: int(1, 1_000_000) } });

export default oars;
export type Input = Infer<typeof oars>;
