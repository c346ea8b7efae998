'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { type ActionResult, Notice } from '@/app/console/action-form';
import { useIsHydrated } from '@/app/console/use-is-hydrated';
import button from '@/lib/ui/button.module.css';
import styles from './settlements.module.css';

interface Props {
  maxBytes: number;
  words: Record<'submit' | 'working' | 'noAnswer' | 'tooLarge', string>;
  children: ReactNode;
}

/** Sends the file as the whole body, so that the server can stream it. The fields stay filled for another try. */
export function UploadForm({ maxBytes, words, children }: Props): ReactNode {
  const router = useRouter();
  const [result, setResult] = useState<ActionResult>(null);
  const [isPending, setPending] = useState(false);

  async function send(form: FormData): Promise<ActionResult> {
    const { file: body, ...fields } = Object.fromEntries(form);
    if (!(body instanceof File)) return null;
    if (body.size > maxBytes) return { message: words.tooLarge, isProblem: true };
    const query = new URLSearchParams({ ...fields, name: body.name });
    const headers = { 'content-type': 'application/octet-stream' };
    return fetch(`/console/settlements/upload?${query}`, { method: 'POST', headers, body })
      .then((response) => {
        // Only while Marra answers: a refresh that fails would swap the form for the browser's error page.
        if (response.status < 500) router.refresh();
        return response.json();
      })
      .catch(() => ({ message: words.noAnswer, isProblem: true }));
  }

  return (
    <form
      className={styles.form}
      aria-busy={isPending}
      onSubmit={async (event) => {
        event.preventDefault();
        if (isPending) return;
        setPending(true);
        setResult(await send(new FormData(event.currentTarget)));
        setPending(false);
      }}
    >
      <div className={styles.fields}>{children}</div>
      <button className={button.primary} type="submit" disabled={!useIsHydrated()} aria-disabled={isPending}>
        {words.submit}
      </button>
      <Notice isProblem={!isPending && result?.isProblem}>{isPending ? words.working : result?.message}</Notice>
    </form>
  );
}
