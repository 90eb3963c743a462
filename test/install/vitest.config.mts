import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['test/install/*.install.ts'], testTimeout: 900_000 } });
