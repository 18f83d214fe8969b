import { type Infer, input, int } from "dicast/kit";

const compass = input
  .line({ n: int(2, 1000), m: int("n-1", "min(2000,n*(n-1)/2)") })
  .graph("tunnels", "n", "m", { connected: true });

export default compass;
export type Input = Infer<typeof compass>;
