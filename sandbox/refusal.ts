/** A request that was turned down before it changed anything. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 413 | 422,
    readonly code: string,
    readonly field?: string,
  ) {
    super(code);
  }

  get body(): { error: { code: string; field?: string } } {
    return { error: { code: this.code, field: this.field } };
  }
}
