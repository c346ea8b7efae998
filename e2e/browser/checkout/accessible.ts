import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, expectHeadline } from './fixtures';

export const NARROWEST_PHONE = { width: 320, height: 640 };

export async function expectAccessible(page: Page, headline: string) {
  await expectHeadline(page, headline);
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  expect(violations.map(({ id, nodes }) => ({ id, on: nodes.map(({ html }) => html) }))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(NARROWEST_PHONE.width);
}
