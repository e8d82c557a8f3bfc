/** The page and what it loads. A request picks from this list, and never names a file. */
import { SAMPLES } from '../../viewer/samples.js';
import { packageFile } from '../disk.js';
import { Refusal, type Route } from '../loopback.js';

/** A remote image stays out even if the reader clicks it: the page asks nothing of any other host. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data: blob:; " +
  "media-src data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tool-blocks</title>
<link rel="icon" href="data:,">
<script src="viewer.js" defer></script>
</head>
<body><div id="selectable"><br></div><noscript>This page needs JavaScript. <code>tool-blocks list</code> prints the sessions.</noscript></body>
</html>
`;

const RECORDINGS = Object.values(SAMPLES).flatMap(({ paths }) => paths);

const FILES = new Map<string, readonly [file: string, type: string]>([
  ['/viewer.js', ['dist/viewer.js', 'text/javascript']],
  // A saved page is made of these two.
  ['/dist/tool-blocks.js', ['dist/tool-blocks.js', 'text/javascript']],
  ['/themes/static.css', ['themes/static.css', 'text/css']],
  ...RECORDINGS.map((path) => [`/recordings/${path}`, [`dist/recordings/${path}`, 'text/plain']] as const),
]);

export const servePage: Route = (path, { method }, response) => {
  if (method !== 'GET' && method !== 'HEAD') throw new Refusal(405, 'This server only reads.');
  const [file, type = 'text/html'] = FILES.get(path) ?? [];
  if (!file && path !== '/') throw new Refusal(404, 'There is no such page.');
  const body = file ? packageFile(file) : PAGE;
  response.writeHead(200, {
    'content-type': `${type}; charset=utf-8`,
    'content-security-policy': POLICY,
    'referrer-policy': 'no-referrer',
  });
  response.end(body);
};
