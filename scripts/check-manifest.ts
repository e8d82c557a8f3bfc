import { manifestFiles } from './manifest.js';
import { read } from './project.js';

for (const [path, text] of Object.entries(await manifestFiles())) {
  if (read(path) === text) continue;
  console.error(`${path} is out of date. Run \`npm run build\` and commit it.`);
  process.exitCode = 1;
}
