import { html, render } from 'lit';
import { Transcript } from 'tool-blocks';
import { enableMcpApps, type AppMessageEvent } from 'tool-blocks/mcp-apps';
import sandboxPage from '../../components/mcp-apps/sandbox.html?raw';
import { startPage } from '../site/header.js';
import { language, t } from '../site/language.js';
import { connectToShop } from './shop-server.js';

// A static site has one origin. A `data:` address has an origin of its own, wherever the site is served.
const sandbox = `data:text/html;charset=utf-8,${encodeURIComponent(sandboxPage)}`;
const client = await connectToShop();
const input = { week: 12 };
const output = await client.callTool({ name: 'weekly_sales', arguments: input });

let disable = enableMcpApps({ client, sandbox });
let transcript: Transcript;
let writtenIn = '';

function writeRun(): Transcript {
  const run = new Transcript();
  const answer = t('Week 12 is above. The weekend brought the most orders.', '上面是第 12 周的数据。周末的订单最多。');
  run.addPrompt(t('How did the shop do in week 12?', '商店第 12 周的销量如何？'));
  run.push([
    { type: 'tool-input-available', toolCallId: 'sales', toolName: 'mcp__shop__weekly_sales', input },
    { type: 'tool-output-available', toolCallId: 'sales', output },
    { type: 'text-start', id: 'answer' },
    { type: 'text-delta', id: 'answer', delta: answer },
    { type: 'text-end', id: 'answer' },
    { type: 'finish' },
  ]);
  return run;
}

function switchApps({ target }: Event): void {
  if ((target as HTMLInputElement).checked) disable = enableMcpApps({ client, sandbox });
  else disable();
}

/** A chat would send it to its agent. */
function showMessage(event: AppMessageEvent): void {
  transcript.addPrompt(event.detail.text);
  event.respondWith(true);
}

startPage('mcp-apps.html', () => {
  if (writtenIn !== language()) transcript = writeRun();
  writtenIn = language();
  render(
    html`<div class="heading">
        <h1>${t('MCP Apps', 'MCP 应用')}</h1>
        <p>
          ${t('This tool brings its own interface, which runs in a sandbox. Step to another week, then fold the call and open it again.', '这个工具自带界面，并在沙盒中运行。切换到另一周，再折叠并重新展开这次调用试试。')}
        </p>
      </div>
      <label class="control"
        ><input type="checkbox" checked @change=${switchApps} />${t('Show apps', '显示应用')}</label
      >
      <tool-transcript class="frame" @tb-app-message=${showMessage}>
        <transcript-toolbar></transcript-toolbar>
        <transcript-feed .transcript=${transcript}></transcript-feed>
      </tool-transcript>`,
    document.querySelector('main')!,
  );
});
