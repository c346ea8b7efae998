import { expect } from '@playwright/test';
import { By, Key, until, type WebDriver } from 'selenium-webdriver';
import { observe, type Recorder } from '@/e2e/browser/checkout/recorder';

const TIMEOUT_MS = 30_000;

/**
 * Runs in the page. WebDriver has no channel from a page to the test, so sightings wait in session storage, which
 * outlives a reload. It also notes whether the page comes back from the back/forward cache.
 */
function keepSightings() {
  Reflect.set(window, 'recordSighting', (path: string, sighting: object) => {
    const kept = JSON.parse(sessionStorage.getItem('sightings') ?? '[]');
    sessionStorage.setItem('sightings', JSON.stringify([...kept, { ...sighting, path, at: Date.now() }]));
  });
  addEventListener('pageshow', ({ persisted }) => Reflect.set(window, 'isFromCache', persisted));
}

/** WebDriver cannot run a script before the page's own, so a page is watched from the first look at it. */
const WATCH_AND_READ = `
  if (!window.recordSighting) [${keepSightings}, ${observe}].forEach((start) => start());
  const sightings = JSON.parse(sessionStorage.getItem('sightings') ?? '[]');
  sessionStorage.removeItem('sightings');
  const headline = [...document.querySelectorAll('h1')].find((heading) => heading.checkVisibility())?.innerText;
  const canPay = document.querySelector('button[type=submit]')?.matches(':not(:disabled, [aria-disabled=true])') ?? false;
  return { sightings, headline, canPay, isFromCache: window.isFromCache ?? false };
`;

interface Shown {
  headline: string;
  canPay: boolean;
  isFromCache: boolean;
}

/** A customer's tab in WebKit. */
export class WebKitTab {
  constructor(
    readonly driver: WebDriver,
    private readonly recorder: Recorder,
  ) {}

  async expectShown(shown: Partial<Shown>): Promise<void> {
    await expect.poll(() => this.look()).toMatchObject(shown);
  }

  async pay(number: string): Promise<void> {
    await this.expectShown({ canPay: true });
    const card = { number, expiry: `12/${new Date().getFullYear() + 2}`, cvc: '739', name: 'Test Card' };
    for (const [field, text] of Object.entries(card)) {
      const input = await this.driver.findElement(By.id(`card-${field}`));
      // A card that was declined is still in the form.
      await input.sendKeys(Key.BACK_SPACE.repeat((await input.getProperty('value')).length), text);
    }
    await this.click(By.css('button[type=submit]'));
  }

  press(label: string): Promise<void> {
    return this.click(By.xpath(`//button[normalize-space()="${label}"]`));
  }

  async click(locator: By): Promise<void> {
    await (await this.find(locator)).click();
  }

  find(locator: By) {
    return this.driver.wait(until.elementLocated(locator), TIMEOUT_MS);
  }

  private async look(): Promise<Shown> {
    const { sightings, ...shown } = await this.driver.executeScript(WATCH_AND_READ);
    this.recorder.add(sightings);
    return shown;
  }
}
