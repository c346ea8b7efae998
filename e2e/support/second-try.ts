import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { FullConfig, FullResult, Reporter, Suite, TestCase, TestResult } from '@playwright/test/reporter';

const WAITED_FOR_ELEMENT = /Call log:[\s\S]*- waiting for (?:locator|getBy\w+)\(/;
/** Playwright adds this beside the error of the step that the test's time ran out in. */
const TEST_TIMED_OUT = /^Test timeout of \d+ms exceeded\.$/;

function onlyWaitedForElement({ errors }: TestResult): boolean {
  const messages = errors.map(({ message = '' }) => stripVTControlCharacters(message));
  const causes = messages.filter((message) => !TEST_TIMED_OUT.test(message));
  return causes.length > 0 && causes.every((message) => WAITED_FOR_ELEMENT.test(message));
}

/**
 * A busy browser can drop a click, so a test that waited in vain for an element may pass on its second try.
 * Any other failure, such as a wrong count of money, fails the run whatever the second try does.
 */
export default class SecondTry implements Reporter {
  private tests: TestCase[] = [];

  onBegin(_config: FullConfig, suite: Suite): void {
    this.tests = suite.allTests();
  }

  async onEnd({ status }: FullResult): Promise<Pick<FullResult, 'status'>> {
    let isWrong = false;
    for (const test of this.tests.filter((it) => ['flaky', 'unexpected'].includes(it.outcome()))) {
      const [first] = test.results;
      // A log is often all that is left of a run.
      const page = first.attachments.find(({ name }) => name === 'error-context')?.path;
      const snapshot = page && /```yaml\n([\s\S]*?)```/.exec(readFileSync(page, 'utf8'))?.[1];
      if (snapshot) console.log(`The page when "${test.title}" failed:\n${snapshot}`);
      if (onlyWaitedForElement(first)) continue;
      console.log(`"${test.title}" did not fail by waiting for an element, so a second try does not count.`);
      isWrong = true;
    }
    return { status: isWrong ? 'failed' : status };
  }
}
