import { chatRoute } from '../../demo/react/server/chat-route.js';
import { openPage, serve } from './page.js';

/** Opens the React example's chat, built in `folder`. A tool that succeeds waits until `release` is called. */
export async function openChat(folder) {
  const tools = { runs: 0 };
  const released = new Promise((resolve) => (tools.release = resolve));
  const route = chatRoute(() => (tools.runs++, released));
  /** The actions that the server is to refuse. */
  const failing = new Set();
  /** For an action, what stands between the page and the server. It calls `pass` to let the request through. */
  const network = {};
  const responses = new Set();
  function guarded(request, response) {
    const action = new URLSearchParams(request.url).get('do');
    responses.add(response);
    if (failing.has(action)) return response.writeHead(503).end('Out to lunch');
    const pass = () => route(request, response);
    return network[action] ? network[action](response, pass) : pass();
  }
  const site = await serve({ '/api/chat': guarded }, { folder });
  return {
    ...(await openTab(`${site.url}/react/`)),
    failing,
    network,
    release: tools.release,
    toolRuns: () => tools.runs,
    /** Drops the connections whose responses are under way. */
    cut: () => responses.forEach((response) => response.writableEnded || response.destroy()),
  };
}

export async function openTab(url) {
  const { page, errors, warnings } = await openPage(url, { viewport: { width: 900, height: 800 } });
  const box = page.locator('transcript-composer textarea');
  const button = (name) => page.getByRole('button', { name, exact: true });
  const sees = (text) => page.locator('transcript-feed').getByText(text).last().waitFor();
  return {
    page,
    box,
    button,
    sees,
    /** The Retry of a request that failed. */
    retry: page.locator('turn-actions[failed]').getByRole('button', { name: 'Retry' }),
    complaints: () => [...errors, ...warnings],
    inState: (state) => page.locator(`tool-call:state(${state})`).first().waitFor(),
    async send(text) {
      await button('Send').waitFor();
      await box.fill(text);
      await box.press('Enter');
    },
    /** Edits the last prompt in its place. */
    async edit(text) {
      await button('Send').waitFor();
      await button('Edit message').last().click();
      const editor = page.locator('transcript-feed textarea');
      await editor.fill(text);
      await editor.press('Enter');
    },
    /** Answers the first request that is open. A new one is `aria-disabled` for a moment, which a click waits out. */
    async answer(name) {
      await button(name).first().click();
    },
    /** What follows the chat's stored past, once the run has that status. */
    async outline(status = /idle|waiting/) {
      await page.waitForFunction(`document.querySelector('transcript-feed')?.transcript?.status.match(${status})`);
      return page
        .locator('transcript-feed')
        .evaluate(({ transcript }) =>
          transcript.items
            .filter(({ id, kind }) => !id.startsWith('earlier') && (kind === 'call' || kind === 'message'))
            .map((item) =>
              item.kind === 'call' ? `${item.input.item} ${item.status}` : `${item.from}: ${item.text.split(' ')[0]}`,
            ),
        );
    },
  };
}
