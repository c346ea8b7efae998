/** With no referrer at all, a form that is sent before scripts load has a null Origin, which Next refuses. */
export const FORM_REFERRER = 'same-origin';

/** Empty if the field is missing, or is a file. */
export function textField(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}
