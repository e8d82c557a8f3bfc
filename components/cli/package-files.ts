import { readdirSync, readFileSync } from 'node:fs';

const inPackage = (path: string): URL => new URL(`../../${path}`, import.meta.url);

export const packageFile = (path: string): string => readFileSync(inPackage(path), 'utf8');

export const themeNames = (): string[] =>
  readdirSync(inPackage('themes'))
    .map((file) => file.replace(/\.css$/, ''))
    .filter((name) => name !== 'static');
