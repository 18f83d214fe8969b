import { array, type Infer, input, int } from "dicast/kit";

const description = input
  .line({ n: int(1, 30), capacity: int(1, 10_000) })
  .line({ weights: array("n", int(1, "capacity")) });

export default description;
export type Input = Infer<typeof description>;
