import type { Page } from '@playwright/test';
import { axeViolations } from '@/e2e/browser/axe';
import { expect, expectHeadline } from './fixtures';

export const NARROWEST_PHONE = { width: 320, height: 640 };

export async function expectAccessible(page: Page, headline: string) {
  await expectHeadline(page, headline);
  expect(await axeViolations(page, { preload: false })).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(NARROWEST_PHONE.width);
}
