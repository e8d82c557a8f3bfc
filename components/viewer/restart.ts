/**
 * Lets an open page go on under the next server, which has a new key. No key is stored, and no server gives its key away:
 * the page at the new address tells it to the other tabs of its host and port.
 */

/** The number changes with `Messages`, since a tab keeps the script of the server that it came from. */
const CHANNEL = 'tool-blocks:address:1';
const KEY_PATH = /^\/[\w-]+\/$/;

/** Call it before anything else listens to `popstate`. `reconnect` is called once the address has a new key. */
export function followRestarts(reconnect: () => void): void {
  let path = location.pathname;
  const renewAddress = (): void => {
    if (location.pathname !== path) history.replaceState(history.state, '', path + location.search + location.hash);
  };
  const tabs = new BroadcastChannel(CHANNEL);
  tabs.postMessage(path);
  tabs.onmessage = ({ data }: MessageEvent<unknown>) => {
    if (typeof data !== 'string' || data === path || !KEY_PATH.test(data)) return;
    path = data;
    renewAddress();
    reconnect();
  };
  // The entries that Back leads to have the old key.
  addEventListener('popstate', renewAddress);
}
