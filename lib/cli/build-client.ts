import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import openapiTypes, { astToString } from 'openapi-typescript';
import ts from 'typescript';
import { openApiDocument } from '@/lib/contract/openapi/document';
import { PROJECT_ROOT, projectPath } from './project';

const SOURCE = 'lib/client';

/** So that `{ source }` compiles under `exactOptionalPropertyTypes`, whether or not there is one. */
function allowUndefined(property: ts.PropertySignature): ts.PropertySignature {
  const { modifiers, name, questionToken, type } = property;
  if (!questionToken || !type) return property;
  const either = ts.factory.createUnionTypeNode([
    type,
    ts.factory.createKeywordTypeNode(ts.SyntaxKind.UndefinedKeyword),
  ]);
  return ts.factory.updatePropertySignature(property, modifiers, name, questionToken, either);
}

/** Makes `marra/client`: one file of JavaScript, and declarations that import nothing but each other. */
export async function buildClient(folder = projectPath('dist/client')): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await build({
    absWorkingDir: PROJECT_ROOT,
    entryPoints: [`${SOURCE}/index.ts`],
    outdir: folder,
    bundle: true,
    packages: 'external',
    platform: 'neutral',
    target: 'es2022',
  });

  const document = { ...openApiDocument('/'), paths: {}, webhooks: {} };
  const types = astToString(await openapiTypes(JSON.stringify(document), { transformProperty: allowUndefined }));
  writeFileSync(join(folder, 'contract.d.ts'), `${types}export type Shapes = components['schemas'];\n`);

  for (const file of readdirSync(projectPath(SOURCE)).filter((name) => /^[\w-]+\.ts$/.test(name))) {
    const source = readFileSync(projectPath(`${SOURCE}/${file}`), 'utf8');
    const { outputText, diagnostics = [] } = ts.transpileDeclaration(source, {
      fileName: file,
      reportDiagnostics: true,
    });
    if (diagnostics[0])
      throw new Error(`${file}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, '\n')}`);
    const declarations = outputText
      .replace('@/lib/contract/openapi/schemas', './contract')
      // Under `nodenext` an import needs its extension.
      .replace(/from '(\.\/[\w-]+)'/g, "from '$1.js'");
    writeFileSync(join(folder, file.replace(/ts$/, 'd.ts')), declarations);
  }
}
