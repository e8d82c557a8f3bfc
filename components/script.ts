/** The entry of the classic script, which is one file and so has nothing to wait for. */
import * as decoder from 'entities/decode';
import { entityDecoder } from './queries/markdown/entities.js';
import './export/preload.js';
import * as chineseStrings from './language/zh.js';
import { chinese } from './language/nearest-language.js';
import './views/transcript-page/index.js';

export * from './formats/all.js';
export * from './index.js';

entityDecoder.module = decoder;
chinese.module = chineseStrings;
