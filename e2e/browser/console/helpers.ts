import type { Locator, Page } from '@playwright/test';
import { axeViolations } from '@/e2e/browser/axe';
import { expect } from '@/e2e/browser/fixtures';

const WIDTHS = [320, 1280];
const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** Next keeps an empty alert of its own on every page. */
export const alertOf = (page: Page) => page.getByRole('main').getByRole('alert');

export async function submitSignIn(page: Page, { email, password }: { email: string; password: string }) {
  await page.locator('#email').fill(email);
  await page.locator('#password').fill(password);
  await page.locator('#password').press('Enter');
}

/** Until React has taken a page over, its buttons are dead and its forms are posted whole. */
export async function hydrated(page: Page) {
  const isReacts = (element: Element) => Object.keys(element).some((key) => key.startsWith('__reactProps'));
  await expect.poll(() => page.locator('form').last().evaluate(isReacts)).toBe(true);
}

export async function signIn(page: Page, operator: { email: string; password: string }, address = '/console') {
  await page.goto(address);
  await submitSignIn(page, operator);
  await expect(page.getByRole('banner').getByRole('navigation')).toBeVisible();
  await hydrated(page);
}

export async function search(page: Page, query: string) {
  await page.getByRole('searchbox').fill(query);
  await page.getByRole('searchbox').press('Enter');
}

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });

/** The status region that says this, among the page's many. */
export const notice = (page: Page, text: string) => page.getByRole('status').filter({ hasText: text });

export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** No WCAG 2.2 AA violation and no sideways scrolling, on the narrowest phone and on a desktop. */
export async function expectAccessible(page: Page, widths = WIDTHS) {
  // After a plain form or link, the text can be found before its stylesheet has arrived.
  await page.waitForLoadState();
  await expect(page).toHaveTitle(/./);
  for (const width of widths) {
    await page.setViewportSize({ width, height: 800 });
    expect(await axeViolations(page, { runOnly: WCAG_22_AA })).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}
