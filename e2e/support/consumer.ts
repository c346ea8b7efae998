import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import ts from 'typescript';
import { projectPath } from '@/lib/cli/project';
import { testFolder } from './postgres';

/** A merchant's project outside the checkout, with copies of those packages and no others. */
export function consumerProject(...packages: string[]) {
  const root = testFolder();
  mkdirSync(join(root, 'node_modules'));
  for (const name of packages)
    cpSync(projectPath(`node_modules/${name}`), join(root, 'node_modules', name), { recursive: true });
  const write = (name: string, text: string) => writeFileSync(join(root, name), text);
  write('package.json', '{"type": "module"}');

  /** Checks strictly, declarations included, writes the JavaScript beside each file, and gives the errors. */
  function compile(files: string[], resolution: 'nodenext' | 'bundler') {
    const { options } = ts.convertCompilerOptionsFromJson(
      {
        strict: true,
        exactOptionalPropertyTypes: true,
        skipDefaultLibCheck: true,
        target: 'es2022',
        types: [],
        module: resolution === 'bundler' ? 'esnext' : resolution,
        moduleResolution: resolution,
      },
      root,
    );
    const program = ts.createProgram(
      files.map((file) => join(root, file)),
      options,
    );
    program.emit();
    return ts
      .getPreEmitDiagnostics(program)
      .map(
        ({ file, messageText }) =>
          `${basename(file?.fileName ?? '')}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
      );
  }

  return { root, write, compile };
}
