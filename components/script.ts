/** The entry of the classic script, which is one file and so has nothing to wait for. */
import * as cjkRules from 'marked-cjk-friendly';
import { cjkEmphasis } from './content/markdown/lex.js';
import { details } from './elements/detailed-element.js';
import * as allDetails from './elements/details.js';
import * as chineseStrings from './language/chinese.js';
import { chinese } from './language/nearest-language.js';

export * from './index.js';

details.module = allDetails;
cjkEmphasis.module = cjkRules;
chinese.module = chineseStrings;
