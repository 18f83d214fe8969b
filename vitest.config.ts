import { join } from "node:path";
import { defineConfig } from "vitest/config";

const root = import.meta.dirname;

export default defineConfig({
  resolve: { alias: { "dicast/kit": join(root, "runner/kit/index.ts") } },
  test: {
    include: ["{runner,checkers,problems}/**/*.test.ts"],
    exclude: ["**/fixtures/**"],
    // Tests start real compilers, and have to pass on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    env: {
      XDG_CACHE_HOME: process.env.DICAST_TEST_CACHE ?? join(root, "node_modules/.cache"),
      XDG_CONFIG_HOME: join(root, "node_modules/.cache/no-config"),
    },
  },
});
