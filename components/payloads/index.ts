// Registers the elements that the renderers' templates use. `tool-json` is fetched when it is first drawn.
import './tool-citation/index.js';
import './tool-copy/index.js';
import './tool-code/index.js';
import './tool-diff/index.js';
import './tool-markdown/index.js';
import './tool-media/index.js';
import './tool-terminal/index.js';
