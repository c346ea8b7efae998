import { expect, it } from 'vitest';
import { attemptRequest } from '@/lib/contract/requests';
import { parseEmail } from './email';

it.each(['a@b.example', ' first.last+tag@mail.example.com ', 'user٤٢@example.com', 'بريد@مثال.example'])(
  'accepts %j, and so does the server',
  (text) => {
    const parsed = parseEmail(text);
    expect(parsed).toEqual({ email: expect.any(String) });
    expect(attemptRequest.safeParse({ attempt: 1, source: 'tok_ok', ...parsed }).error).toBeUndefined();
  },
);

it.each(['a', 'a@b', 'a b@c.example', 'a@b..example', 'a\u0000@b.example', `a@${'b'.repeat(250)}.example`])(
  'refuses %j',
  (text) => expect(parseEmail(text)).toEqual({ error: 'email_invalid' }),
);
