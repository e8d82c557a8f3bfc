import { asFields, asText } from '../../text/narrow.js';
import type { Marks } from '../format.js';

/** A line of `run`, an event of the server, which may be in an envelope, a message with its parts, or an export. */
export const isOpencode: Marks = (event) => {
  const { type, properties, data } = asFields(event.payload ?? event);
  const info = asFields(event.info);
  if ('sessionID' in event || 'sessionID' in info || ('id' in info && 'messages' in event)) return true;
  return asText(type)?.includes('.') === true && (properties !== undefined || 'sessionID' in asFields(data));
};
