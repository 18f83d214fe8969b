import { array, type Infer, index, input, int } from "dicast/kit";

const beacons = input.line({ n: int(1, 500_000), s: index("n") }).line({ r: array("n", int(0, 500_000)) });

export default beacons;
export type Input = Infer<typeof beacons>;
