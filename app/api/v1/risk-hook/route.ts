import { riskHookRequest } from '@/lib/contract/risk-hook';
import { requireAllowedUrl } from '@/lib/http/endpoints';
import { readBody } from '@/lib/http/input';
import { merchantRoute } from '@/lib/http/merchant';

export const PUT = merchantRoute(async ({ engine, request, merchantId }) => {
  const body = await readBody(request, riskHookRequest);
  await requireAllowedUrl(engine, body.url);
  return { status: 200, body: await engine.risk.hooks.save(merchantId, body) };
});

export const GET = merchantRoute(async ({ engine, merchantId }) => ({
  status: 200,
  body: { url: (await engine.risk.hooks.find(merchantId))?.url ?? null },
}));

export const DELETE = merchantRoute(async ({ engine, merchantId }) => {
  await engine.risk.hooks.delete(merchantId);
  return { status: 200, body: { url: null } };
});
