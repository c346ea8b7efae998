export interface OutputOptions {
  json?: boolean;
}

/** A command's result, for a program or for a person. Resolves once it is written, so that exiting cuts nothing off. */
export function printResult({ json }: OutputOptions, data: object, text: string): Promise<unknown> {
  const output = json ? JSON.stringify(data, null, 2) : text;
  return new Promise((written) => process.stdout.write(`${output}\n`, written));
}
