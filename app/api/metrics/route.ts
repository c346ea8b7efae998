import { scrape } from '@/lib/http/metrics';
import { engine } from '@/lib/payments/engine';
import { settings } from '@/lib/platform/settings';

export function GET(request: Request): Promise<Response> {
  return scrape(engine(), settings().metricsToken, request);
}
