'use server';

import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { MINUTE_MS } from '@/lib/domain/limits';
import { signIn, signOut } from '@/lib/support/sessions';
import { onward, SIGN_IN } from '../access';

export type SignInState = {
  email: string;
  problem: 'incomplete' | 'refused' | 'deactivated' | 'expired' | 'limited' | 'noAnswer';
  minutes: number;
} | null;

export async function submitSignIn(_previous: SignInState, form: FormData): Promise<SignInState> {
  const [email, password] = [textField(form, 'email'), textField(form, 'password')];
  if (!email.trim() || !password) return { email, problem: 'incomplete', minutes: 0 };
  const result = await signIn(await headers(), { email, password });
  if (result.kind === 'signed_in') redirect(onward(result, form.get('next')));
  return { email, problem: result.kind, minutes: result.kind === 'limited' ? Math.ceil(result.waitMs / MINUTE_MS) : 0 };
}

export async function submitSignOut(): Promise<never> {
  await signOut(await headers());
  redirect(SIGN_IN);
}
