// A reporter for vitest, which itself only counts the tests that it skips. This names those that give a reason.
export default class Skipped {
  onTestRunEnd(files) {
    for (const test of files.flatMap((file) => [...file.children.allTests('skipped')])) {
      const { note } = test.result();
      if (note) console.log(`Not run here, since ${note}: ${test.fullName}`);
    }
  }
}
