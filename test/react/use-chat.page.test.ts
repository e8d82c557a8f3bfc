import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { chatRoute } from '../../demo/react/chat-route.js';
import { apps, buildApp } from '../support/framework-app.js';
import { openPage, serve } from '../support/page.js';

describe("The AI SDK's streamText, over HTTP into useChat", () => {
  let built;
  before(async () => (built = await buildApp(apps['React 19'])));

  /** Sends a message, and waits for a call to be in that `state`. A tool that succeeds waits until `release` is called. */
  async function startChat(message = 'What does it cost?', state = 'error') {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const site = await serve({ '/api/chat': chatRoute(() => released) }, { folder: built.outDir });
    const { page, errors, warnings } = await openPage(site.url + built.path, {
      viewport: { width: 1300, height: 2000 },
    });
    const chat = page.locator('#chat');
    const press = (name) => chat.getByRole('button', { name, exact: true }).click();
    const calls = () =>
      chat
        .locator('tool-call')
        .evaluateAll((all) => all.map(({ input, effectiveStatus }) => [input.item, effectiveStatus]));
    await chat.getByLabel('Message').fill(message);
    await press('Send');
    await chat.locator(`tool-call:state(${state})`).first().waitFor();
    return { chat, press, calls, release, complaints: () => [...errors, ...warnings] };
  }

  it('draws reasoning, live output, a result and a failure, once each, over two turns', async () => {
    const { chat, press, calls, release, complaints } = await startChat();
    await chat.getByText('Asking the warehouse').waitFor();
    await chat.getByText('No price for teapot').first().waitFor();
    await chat.locator('thinking-row').getByText('Checking the prices').first().waitFor();
    assert.deepEqual(await calls(), [
      ['mug', 'running'],
      ['teapot', 'error'],
    ]);
    const running = await chat.locator('tool-call').first().elementHandle();

    release();
    await chat.locator('transcript-message').getByText('The shop has no teapot.').waitFor();
    assert.equal(await running.evaluate((call) => call.isConnected && call.effectiveStatus), 'done');
    await chat.locator('tool-call').first().getByRole('button').first().click();
    await chat.locator('tool-call').first().getByText('13.5').waitFor();

    await press('Send');
    await chat.locator('transcript-message').getByText('The shop has no teapot.').nth(1).waitFor();
    const turn = [
      ['mug', 'done'],
      ['teapot', 'error'],
    ];
    assert.deepEqual(await calls(), [...turn, ...turn]);
    const speakers = await chat.locator('transcript-message').evaluateAll((all) => all.map(({ from }) => from));
    assert.deepEqual(speakers, ['user', 'assistant', 'user', 'assistant']);
    assert.equal(await chat.locator('thinking-row').count(), 2);
    assert.deepEqual(complaints(), []);
  });

  it('waits for each approval, then runs what was allowed and not what was denied', async () => {
    const { chat, press, calls, release, complaints } = await startChat('Order them', 'awaiting');
    await chat.locator('tool-approval:state(pending)').nth(1).waitFor();
    await chat.getByRole('button', { name: 'Stop', disabled: true }).waitFor();
    await chat.getByRole('button', { name: 'Allow', exact: true }).first().click();
    await chat.getByPlaceholder('reason').fill('We have spoons');
    assert.deepEqual(await calls(), [
      ['mug', 'running'],
      ['spoon', 'awaiting'],
    ]);
    await press('Deny');
    release();
    await chat.locator('transcript-message').getByText('I ordered only what you allowed.').waitFor();
    assert.deepEqual(await calls(), [
      ['mug', 'done'],
      ['spoon', 'denied'],
    ]);
    await chat.getByText('We have spoons').first().waitFor();
    assert.deepEqual(complaints(), []);
  });

  it('marks an allowed call as interrupted when the reader stops it', async () => {
    const { chat, press, calls, release } = await startChat('Order them', 'awaiting');
    await chat.getByRole('button', { name: 'Stop', disabled: true }).waitFor();
    await chat.getByRole('button', { name: 'Deny' }).last().click();
    await press('Allow');
    await press('Stop');
    await chat.locator('tool-call:state(interrupted)').waitFor();
    assert.deepEqual(await calls(), [
      ['mug', 'interrupted'],
      ['spoon', 'denied'],
    ]);
    release();
  });

  it('marks a call as interrupted when the reader stops the run, and goes on afterwards', async () => {
    const { chat, press, calls, release, complaints } = await startChat();
    await press('Stop');
    await chat.locator('tool-call:state(interrupted)').waitFor();
    release();
    await press('Send');
    await chat.locator('transcript-message').getByText('The shop has no teapot.').waitFor();
    assert.deepEqual(await calls(), [
      ['mug', 'interrupted'],
      ['teapot', 'error'],
      ['mug', 'done'],
      ['teapot', 'error'],
    ]);
    assert.deepEqual(complaints(), []);
  });
});
