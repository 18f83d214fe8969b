import { type Infer, index, input, int } from "dicast/kit";

const position = index("n", { from: 0 });
const dial = input.line({ n: int(1, 10_000), from: position, to: position });

export default dial;
export type Input = Infer<typeof dial>;
