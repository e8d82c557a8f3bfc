import { asFields } from '../../text/narrow.js';
import type { Marks } from '../format.js';

export const isOpencode: Marks = (event) => 'sessionID' in event || 'sessionID' in asFields(event.properties);
