import { NARROWEST_PHONE } from './checkout/accessible';
import { expectAccessible } from './console/helpers';
import { expect, test } from './fixtures';

test('the reference shows the whole document, loads nothing from elsewhere and fits a phone', async ({
  page,
  stack,
}) => {
  // The page is long, and axe reads all of it at each width.
  test.slow();
  const trouble: string[] = [];
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && trouble.push(message.text()));
  page.on(
    'request',
    (request) => new URL(request.url()).origin !== new URL(stack.url).origin && trouble.push(request.url()),
  );
  const { paths } = (await stack.api('GET', '/api/openapi.json')).body;

  await page.goto(`${stack.url}/reference`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Marra API');
  const ids = await page.locator('[id]').evaluateAll((all) => all.map(({ id }) => id));
  const links = await page
    .locator('a[href^="#"]')
    .evaluateAll((all: HTMLAnchorElement[]) => all.map(({ hash }) => hash.slice(1)));
  const operations = Object.values<object>(paths)
    .flatMap(Object.values)
    .map(({ operationId }) => operationId);
  expect(ids).toEqual(expect.arrayContaining([...operations, ...links]));

  await page.setViewportSize(NARROWEST_PHONE);
  const create = page.locator('#createPayment');
  await create.getByText('Problems').click();
  await expect(create.getByText('order_already_has_payment')).toBeVisible();
  await expectAccessible(page);
  expect(trouble).toEqual([]);
});
