import type { CssCustomProperty } from 'custom-elements-manifest';
import type { CSSResult } from 'lit';
import ts from 'typescript';
import { filesIn, load, read } from './project.js';

/** The name that a declaration passes to `token()`. */
function tokenNameOf({ initializer: call }: ts.VariableDeclaration): string | undefined {
  if (!call || !ts.isCallExpression(call) || call.expression.getText() !== 'token') return undefined;
  const [name] = call.arguments;
  return name && ts.isStringLiteral(name) ? name.text : undefined;
}

async function tokensIn(path: string): Promise<[token: CssCustomProperty, expression: string][]> {
  const values = await load<CSSResult>(path);
  return ts
    .createSourceFile(path, read(path), ts.ScriptTarget.Latest, true)
    .statements.filter(ts.isVariableStatement)
    .flatMap((statement) => [...statement.declarationList.declarations])
    .flatMap((declaration) => {
      const name = tokenNameOf(declaration);
      if (!name) return [];
      const comment = ts.getJSDocCommentsAndTags(declaration).at(-1)?.comment;
      const description = ts.getTextOfJSDocComment(comment)?.replace(/\s+/g, ' ');
      const expression = values[declaration.name.getText()]?.cssText;
      if (!description || !expression) throw new Error(`${path}: ${name} must be exported, with a /** comment */.`);
      return [[{ name, description }, expression]];
    });
}

/** Every design token. A default that follows another token names it, without that token's own default. */
export async function readTokens(): Promise<CssCustomProperty[]> {
  const tokens = (await Promise.all(filesIn('components/styles', /tokens\.ts$/).map(tokensIn))).flat();
  const longestFirst = [...tokens].sort(([, a], [, b]) => b.length - a.length);
  return tokens.map(([token, expression]) => ({
    ...token,
    default: longestFirst.reduce(
      (text, [{ name }, other]) => text.replaceAll(other, `var(${name})`),
      expression.slice(`var(${token.name}, `.length, -1),
    ),
  }));
}
