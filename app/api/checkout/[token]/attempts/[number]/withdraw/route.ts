import { endAttemptRoute } from '@/lib/http/customer';

export const POST = endAttemptRoute('withdraw');
