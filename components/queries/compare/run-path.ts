import { comparablePath, fileKey, relativePath } from '../../text/paths.js';

/** A file's name within its run's working folder, which is the same in any checkout on any system. */
export function runPath(path: string, cwd: string | undefined): string {
  const isWindows = comparablePath(cwd ?? path) !== (cwd ?? path);
  // A key on Windows is in lower case, and would not match a run from elsewhere.
  const inside = isWindows
    ? fileKey(relativePath(path, cwd).replaceAll('\\', '/'), undefined)
    : relativePath(fileKey(path, cwd), cwd);
  return inside.replace(/(?<=.)\/$/, '') || '.';
}
