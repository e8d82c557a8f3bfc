// Registers the elements that the renderers' templates use.
import '../elements/tool-code/index.js';
import '../elements/tool-diff/index.js';
import '../elements/tool-markdown/index.js';
import '../elements/tool-media/index.js';
import '../elements/tool-terminal/index.js';
