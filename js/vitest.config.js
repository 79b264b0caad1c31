import { defineConfig } from "vitest/config";

export default defineConfig({
  // Loading the DOM takes longer than all the tests, so the files share it.
  test: { environment: "happy-dom", isolate: false, setupFiles: "tests/setup.js" },
});
