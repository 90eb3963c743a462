import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['test/e2e/**', 'test/editor/host/**'],
    testTimeout: 120_000,
    reporters: ['default', './test/launcher/skipped.mjs'],
  },
});
