import { createHmac } from 'node:crypto';
import type { Hono } from 'hono';
import { PROVIDER_URL } from '../names';
import type { Letter, Reply } from '../network';

export async function askApp(app: Hono, letter: Letter): Promise<Reply> {
  const response = await app.fetch(new Request(PROVIDER_URL + letter.path, letter));
  return { status: response.status, text: await response.text() };
}

export function signedIn(header: string) {
  return (body: string, secret: string) => {
    const seconds = Math.floor(Date.now() / 1_000);
    const signature = createHmac('sha256', secret).update(`${seconds}.${body}`).digest('hex');
    return { headers: { [header]: `t=${seconds},v1=${signature}` }, body };
  };
}
