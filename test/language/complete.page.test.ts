/** A registered language can say everything: with it, a run whose own text has no Latin letter shows none. */
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import '../../components/formats/codex/index.js';
import { toHTML } from '../../components/html/index.js';
import { redact, registerLanguage, toMarkdown, Transcript } from '../../components/headless.js';
import { labels } from '../../components/language/en.js';
import { sentences } from '../../components/language/en/sentences.js';
import { inEnglish, worded } from '../../components/language/wording.js';
import { Words } from '../../components/language/words.js';
import { chinese } from '../../components/language/zh.js';
import { ask, call, say } from '../support/events.js';
import { runFilledWith, saved } from '../support/exports.js';
import { openMarkup } from '../support/page.js';

const english = { ...sentences, ...labels };
const formsOf = (phrase): string[] => (typeof phrase === 'string' ? [phrase] : Object.values(phrase));
const placeholdersOf = (text: string) => [...new Set(text.match(/(?<=\{)\w+(?=\})/g))].sort();

/** Each Latin letter as a Cyrillic one. Russian also gives units of time that are not Latin. */
const cyrillic = (text: string) =>
  text.replace(/\{\w+\}|[a-z]/gi, (found) =>
    found[1] ? found : String.fromCharCode(0x430 + parseInt(found, 36) - 10),
  );
const strings = Object.fromEntries(
  Object.entries(english).map(([key, phrase]) => [key, cyrillic(formsOf(phrase).at(-1))]),
);
registerLanguage('ru', strings);

/** Leaves out what the runs below give in Latin letters, and the name of the time zone. */
const latinIn = (
  text: string,
  given = /https:\/\/example\.org\S*|example\.org|\bold\b|\bTry\b|\bRefuse\b|\bno\b|The end|UTC/g,
) => text.replace(given, '').match(/[a-z]+/gi) ?? [];

const everySentence = Object.entries(sentences).map(([key, phrase]) =>
  worded(key as never, Object.fromEntries(placeholdersOf(formsOf(phrase).at(-1)).map((name) => [name, 2]))),
);

/** Every kind of row, and each of the model's sentences as a problem, a notice, a rule and an option. */
function wholeRun() {
  const worded = everySentence.flatMap((wording, index) => {
    const text = inEnglish(wording);
    const granted = (id, approval) => ({
      kind: 'call',
      id: `${id}${index}`,
      name: 'вызов',
      status: 'done',
      approval: { requestId: 'r', decision: 'always', ...approval },
    });
    const isRule = wording.phrase.startsWith('rule');
    const option = { id: 'o', decision: 'always', label: text, wording };
    if (isRule) return granted('rule', { rule: text, wording });
    if (wording.phrase.startsWith('option')) return granted('option', { optionId: 'o', options: [option] });
    return { kind: 'notice', id: `notice${index}`, topic: 'info', text, wording };
  });
  const problems = everySentence.map((wording, index) => ({
    line: index % 2 ? index : undefined,
    message: inEnglish(wording),
    wording,
  }));
  const end = { kind: 'turn-end', id: 'end', durationMs: 200_000, inputTokens: 5, outputTokens: 7, costUsd: 1 };
  return saved([...runFilledWith('слово').toJSON().items, ...worded, end], { problems });
}

/** Runs in the page: all that is drawn or spoken, through shadow roots. */
function allText(): string {
  const textOf = (node): string => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (!(node instanceof Element) || node.matches('style, script')) return '';
    const spoken = ['aria-label', 'title', 'placeholder', 'alt'].map((name) => node.getAttribute(name) ?? '');
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    return [...spoken, ...[...(assigned.length ? assigned : (node.shadowRoot ?? node).childNodes)].map(textOf)].join(
      ' ',
    );
  };
  return textOf(document.body);
}

const TALL = { viewport: { width: 900, height: 20_000 } };
const LAST_RULE = cyrillic('Apply 2');

async function openInRussian(body: string) {
  const { page, errors } = await openMarkup('', TALL);
  await page.evaluate(
    ([strings, body]) => {
      ToolBlocks.registerLanguage('ru', strings);
      document.body.innerHTML = body;
    },
    [strings, body],
  );
  return { page, errors };
}

async function show(page, run: Transcript) {
  await page.evaluate((json) => {
    const transcript = new ToolBlocks.Transcript();
    transcript.push(json);
    document.querySelector('transcript-feed').transcript = transcript;
  }, JSON.stringify(run));
}

describe('a registered language', () => {
  it('says all of a page, with its toolbar and views', async () => {
    const tags = ['header', 'toolbar', 'outline', 'plan', 'changes', 'timeline', 'usage', 'feed'];
    const views = tags.map((tag) => `<transcript-${tag}></transcript-${tag}>`).join('');
    const { page, errors } = await openInRussian(`<tool-transcript lang="ru" fold="full">${views}</tool-transcript>`);
    await show(page, wholeRun());
    await page.locator('tool-approval').getByText(LAST_RULE).waitFor();
    assert.deepEqual([latinIn(await page.evaluate(allText)), errors], [[], []]);
  });

  it('says all of a fragment, with script and without', async () => {
    const markup = toHTML(wholeRun(), { lang: 'ru', fold: 'full' });
    const { page } = await openInRussian(markup);
    await page.locator('tool-approval').getByText(LAST_RULE).waitFor();
    assert.deepEqual(latinIn(await page.evaluate(allText)), []);
    await page.goto('about:blank');
    await page.setContent(markup);
    // What only the script reads is hidden, and holds the model's English.
    const shown = await page.locator('body').innerText();
    assert.ok(shown.includes(LAST_RULE));
    assert.deepEqual(latinIn(shown), []);
  });

  it('says all of the Markdown, which is masked', () => {
    const markdown = toMarkdown(wholeRun(), { lang: 'ru' });
    assert.ok(markdown.includes(LAST_RULE));
    assert.deepEqual(latinIn(markdown.replace(/<\/?\w+( open)?>|&\w+;|```\w+|\[x\]/g, '')), []);
  });

  it('says what "Always allow" would grant, before the reader consents', async () => {
    const rules = [{ toolName: 'Вызов', ruleContent: 'а и б' }, { toolName: 'Чтение' }, {}];
    const changes = [
      ...['default', 'acceptEdits', 'bypassPermissions', 'plan', 'dontAsk', 'auto', 'новый'].map((mode) => ({
        type: 'setMode',
        mode,
      })),
      ...['addRules', 'replaceRules', 'removeRules'].flatMap((type) =>
        ['allow', 'deny', 'ask'].map((behavior) => ({ type, behavior, rules })),
      ),
      ...['addDirectories', 'removeDirectories'].map((type) => ({ type, directories: ['/а', '/б'] })),
      { type: 'addRules', behavior: 'allow' },
    ];
    const places = ['session', 'cliArg', 'localSettings', 'projectSettings', 'userSettings', 'там', undefined];
    const suggestions = [
      ...changes.map((change, index) => ({ ...change, destination: places[index % places.length] })),
      { тип: 1 },
    ];
    const run = new Transcript();
    run.push([call('a', 'Bash', { command: 'да' }), ask('a', { permission_suggestions: suggestions })]);
    const used = JSON.stringify(run.calls.get('a').approval.wording);
    assert.deepEqual(
      Object.keys(sentences).filter((key) => key.startsWith('rule') && !used.includes(`"${key}"`)),
      [],
    );
    const { page } = await openInRussian(
      '<tool-transcript lang="ru"><transcript-feed></transcript-feed></tool-transcript>',
    );
    await show(page, run);
    assert.ok((await page.locator('#rule').innerText()).includes('Вызов(а и б)'));
    assert.deepEqual(latinIn(await page.evaluate(allText)), []);
  });

  it('says what the readers report of bad input', async () => {
    const good = `${JSON.stringify(say('да'))}\n`;
    const deep = JSON.parse(`${'['.repeat(300)}${']'.repeat(300)}`);
    const stored = (fields) => JSON.stringify({ format: 'tool-blocks', ...fields });
    const sources = [
      '',
      'текст',
      '{"а": 1}',
      '{\n "а": ]\n}',
      'а\0',
      good + good.slice(0, 30),
      `${good}12:00:00 ${good}`,
      `${good}\x1b[32m${good}`,
      `${good}{"а" 1}`,
      good + 'ой\n'.repeat(1001),
      JSON.stringify(call('a', 'вызов', deep)),
      stored({}),
      stored({ version: 99 }),
      stored({ version: 1, items: [1] }),
    ];
    for (const source of sources) {
      const run = new Transcript();
      await run.read(new Blob([source]));
      assert.notEqual(run.problems.length, 0);
      assert.deepEqual(latinIn(toMarkdown(run, { lang: 'ru' }).replace(/<\/?\w+( open)?>|```\w+/g, '')), []);
    }
  });

  it("says Claude Code's notices and Codex's options", () => {
    const windows = ['five_hour', 'seven_day', 'seven_day_overage_included', 'overage', 'окно', undefined];
    const limit = { status: 'rejected', utilization: 1, isUsingOverage: true, resetsAt: 1 };
    const run = new Transcript();
    run.push([
      say('да'),
      ...windows.map((rateLimitType) => ({ type: 'rate_limit_event', rate_limit_info: { ...limit, rateLimitType } })),
      { type: 'system', subtype: 'status', compact_result: 'failed' },
      { type: 'system', subtype: 'elicitation_complete', mcp_server_name: 'сервер' },
      { type: 'active_goal', value: { condition: 'цель' } },
    ]);
    assert.equal(run.items.length, 10);
    assert.deepEqual(latinIn(toMarkdown(run, { lang: 'ru' }).replace(/<\/?\w+>/g, '')), []);

    const hosts = ['allow', 'deny'].map((action) => ({
      applyNetworkPolicyAmendment: { network_policy_amendment: { host: 'узел', action } },
    }));
    const availableDecisions = [
      'acceptForSession',
      'cancel',
      { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['да'] } },
      ...hosts,
    ];
    const codex = new Transcript({ format: 'codex' });
    codex.push({
      id: 1,
      method: 'item/commandExecution/requestApproval',
      params: { threadId: 't', itemId: 'a', command: 'да', availableDecisions },
    });
    const [{ approval }] = codex.calls.values();
    const said = approval.options.map(({ label, wording }) => new Words('ru').translate(label, wording));
    assert.deepEqual([said.length, latinIn(said.join())], [5, []]);
  });
});

describe('Chinese', () => {
  it('has every string, with the placeholders of the English', () => {
    const placeholders = (table) =>
      Object.fromEntries(Object.entries(table).map(([key, phrase]) => [key, placeholdersOf(formsOf(phrase).join())]));
    assert.deepEqual(placeholders(chinese), placeholders(english));
  });
});

describe('a wording', () => {
  const notice = (text, wording) => saved([{ kind: 'notice', topic: 'info', text, wording }]);
  const goal = (text) => ({ phrase: 'noticeGoal', values: { goal: text } });

  it('is absent from what an earlier release stored, which shows its English', () => {
    assert.match(toMarkdown(notice('Goal: ship', undefined), { lang: 'zh' }), /\*\*通知\*\* Goal: ship/);
  });

  it('is dropped unless it says what its text says', () => {
    const circular = { phrase: 'noticeGoal', values: {} as Record<string, unknown> };
    circular.values.goal = circular;
    for (const wording of [
      goal('other'),
      { phrase: 'constructor' },
      { phrase: 'copy' },
      goal({}),
      circular,
      'text',
      [1],
    ])
      assert.deepEqual(notice('Goal: ship', wording).items, notice('Goal: ship', undefined).items);
  });

  it('keeps no value that its phrase does not show', () => {
    const [item] = notice('Goal: ship', {
      phrase: 'noticeGoal',
      values: { goal: 'ship', unseen: 'x' },
      more: 'x',
    }).toJSON().items;
    assert.deepEqual(item['wording'], goal('ship'));
  });

  it('is masked with its text, also by a pattern that starts in our own words', () => {
    const token = ['ghp', 'R8xK2mQ9vL4tZ7nB3cW6yH1jF5dS0aPeUgTi'].join('_');
    assert.match(
      toMarkdown(notice(`Goal: ${token}`, goal(token)), { lang: 'zh' }),
      /目标：\\\[redacted-github-token-1/,
    );
    const { transcript } = redact(notice('Goal: ship it', goal('ship it')), { patterns: [/Goal: (?<secret>\w+)/] });
    assert.doesNotMatch(JSON.stringify(transcript), /ship/);
  });
});

describe('the language of an export', () => {
  const run = runFilledWith('a');

  it('is marked on the fragment only if it is given', () => {
    assert.match(toHTML(run, { lang: 'zh_cn' }), /^<tool-transcript lang="zh-CN">/);
    assert.match(toHTML(run), /^<tool-transcript>/);
  });

  it('must have strings', () => {
    assert.throws(() => toMarkdown(run, { lang: 'fr' }), /Unknown language "fr"\. Use en, zh, ru\./);
    assert.throws(() => toHTML(run, { lang: '"><' }), /is not the tag of a language/);
  });

  it('cannot bring markup in through its strings', () => {
    registerLanguage('eo', Object.fromEntries(Object.keys(english).map((key) => [key, '<img>'])));
    assert.doesNotMatch(toHTML(run, { lang: 'eo' }) + toMarkdown(run, { lang: 'eo' }), /<img>/);
  });
});
