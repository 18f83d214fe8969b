import { expect, test } from "vitest";
import { sandbox } from "../testing/judging.ts";
import { Retrials } from "./retrials.ts";

test("the earliest test is tried again first, though its slot was the last to come free", async () => {
  const retrials = new Retrials(sandbox);
  const order = [];
  const retry = (index) => retrials.run(index, async () => void order.push(index));
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const first = sandbox.slot(() => held).then(() => retry(0));
  const second = retry(1);
  release();
  await Promise.all([first, second]);
  expect(order).toEqual([0, 1]);
});
