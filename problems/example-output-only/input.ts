import { type Infer, input, int } from "dicast/kit";

const board = input.line({ n: int(5, 8), m: int(5, 8) });

export default board;
export type Input = Infer<typeof board>;
