import { expect, test } from "vitest";
import { allowedCores, claimCore, coresIn } from "./cores.ts";

test("reads the kernel's lists of cores", () => {
  expect(coresIn("5")).toEqual([5]);
  expect(coresIn("0-2,8,10-11")).toEqual([0, 1, 2, 8, 10, 11]);
});

test("no core is claimed twice, and each comes back", () => {
  const claimAll = () => {
    const claims = Array.from({ length: allowedCores("self").length + 1 }, claimCore);
    for (const claim of claims) claim[Symbol.dispose]();
    return claims.flatMap(({ core }) => core ?? []).toSorted((left, right) => left - right);
  };
  const first = claimAll();
  // None where the cores may differ in speed.
  expect([allowedCores("self"), []]).toContainEqual(first);
  expect(claimAll()).toEqual(first);
});
