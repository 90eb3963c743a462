import { beforeEach, describe } from 'vitest';

/** Tests that cannot run on Windows, for want of what they `need`. There test/launcher/skipped.mjs names each one. */
export function onPosix(name, need, body) {
  describe(name, () => {
    beforeEach(({ skip }) => skip(process.platform === 'win32', `it needs ${need}`));
    body();
  });
}
