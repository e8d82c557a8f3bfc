/** Importing this lets every transcript read opencode: `run --format json`, the server's events, and `export`. */
import { readers } from '../registry.js';
import { OpencodeReader } from './reader.js';

readers.set('opencode', (writer) => new OpencodeReader(writer));

export { toOpencodeReply, type OpencodeReply } from './reply.js';
