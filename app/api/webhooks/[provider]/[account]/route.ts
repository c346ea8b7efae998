import { receiveProviderWebhook } from '@/lib/http/provider-webhook';
import { route } from '@/lib/http/route';

export const POST = route(receiveProviderWebhook);
