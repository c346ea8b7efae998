import { unstable_rethrow } from 'next/navigation';
import { type ComponentProps, startTransition, useActionState } from 'react';

interface Options<State> {
  initial: State;
  /** What to show when the request or its reply is lost. Left to React, an error page would replace the form. */
  unanswered(previous: State): State;
  onAnswer?(state: State, form: HTMLFormElement): void;
}

interface RunningAction<State> {
  state: State;
  isPending: boolean;
  /** For the `form` element. */
  form: ComponentProps<'form'>;
}

/**
 * Runs a form's server action, and keeps what was typed, which React would clear even after a refusal.
 * Presses are ignored while it runs. A disabled button would do that too, but would lose the focus.
 */
export function useAction<State>(
  action: (previous: State, fields: FormData) => Promise<State>,
  { initial, unanswered, onAnswer }: Options<State>,
): RunningAction<State> {
  // Until scripts run, the browser posts the form itself.
  const [posted, post] = useActionState<State, FormData>(action, initial as Awaited<State>);
  const [latest, send, isPending] = useActionState(
    async (last: { state: State } | null, [form, fields]: [HTMLFormElement, FormData]) => {
      const previous = last ? last.state : posted;
      try {
        const state = await action(previous, fields);
        onAnswer?.(state, form);
        return { state };
      } catch (error) {
        unstable_rethrow(error);
        return { state: unanswered(previous) };
      }
    },
    null,
  );
  const form: ComponentProps<'form'> = {
    action: post,
    noValidate: true,
    'aria-busy': isPending,
    onClick(event): void {
      // The second half of a double click lands on whatever the first put there, such as "Reactivate".
      if (event.detail > 1 && (event.target as Element).closest('[type=submit]')) event.preventDefault();
    },
    onSubmit(event): void {
      event.preventDefault();
      const element = event.currentTarget;
      const fields = new FormData(element, event.nativeEvent.submitter);
      if (!isPending) startTransition(() => send([element, fields]));
    },
  };
  return { state: latest ? latest.state : posted, isPending, form };
}
