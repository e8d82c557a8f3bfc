/** Loads at once what a page fetches when it needs it, because an export cannot wait. */
import * as entities from 'entities/decode';
import * as cjkRules from 'marked-cjk-friendly';
import { addChinese } from '../language/languages.js';
import { chinese } from '../language/zh.js';
import { entityDecoder } from '../queries/markdown/entities.js';
import { cjkEmphasis } from '../queries/markdown/lex.js';

addChinese(chinese);
cjkEmphasis.module = cjkRules;
entityDecoder.module = entities;
