import { expect } from '@open-wc/testing';
import { detailText, openCall, PIXEL, rowText } from '../support/calls.js';
import { find, findAll, visibleText } from '../support/dom.js';

describe('a shell call', () => {
  for (const name of ['Bash', 'shell', 'EXECUTE_COMMAND']) {
    it(`shows its command and output under the name ${name}`, async () => {
      const call = await openCall(name, { command: 'ls -a' }, '\x1b[32mnotes.txt\x1b[0m');
      expect(rowText(call)).to.contain('ls -a');
      expect(detailText(call)).to.match(/\$ ?ls -a.* notes\.txt/);
    });
  }

  it('says the exit code of a failure under its output, and not in its row', async () => {
    const call = await openCall('Bash', { command: 'make' }, 'Exit code 2\nno rule', { error: true });
    expect(rowText(call)).to.equal('Ran make failed');
    expect(detailText(call)).to.contain('no rule exit 2').and.not.contain('Exit code');
  });

  it('keeps the cause of a failure in sight when the output is clamped before it', async () => {
    const open = (text) => openCall('Bash', { command: 'make' }, text, { error: true });
    const passes = '✔ fine\n'.repeat(30);
    expect(detailText(await open(`${passes}✘ total is wrong`))).to.contain('total is wrong');
    expect(detailText(await open(`${'✔ fine\n'.repeat(20)}\n✘ total is wrong`))).to.contain('total is wrong');
    expect(detailText(await open(`✘ total is wrong\n${passes}`)).match(/total is wrong/g)).to.have.length(1);
  });

  it('leaves those words alone when a command that succeeded printed them', async () => {
    const call = await openCall('Bash', { command: 'cat log' }, 'Exit code 2');
    expect(rowText(call)).not.to.contain('exit');
    expect(detailText(call)).to.contain('Exit code 2');
  });

  it('quotes a command that is given as words', async () => {
    expect(rowText(await openCall('shell', { command: ['sh', '-c', 'a b'] }))).to.contain("sh -c 'a b'");
  });

  it('does not claim "(no output)" for a command that never ran', async () => {
    const call = await openCall('Bash', { command: 'rm x' }, 'Keep it.', { error: true, status: 'denied' });
    expect(detailText(call)).to.contain('Keep it.').and.not.contain('no output');
  });
});

describe('the line under a folded failure', () => {
  const cases = {
    'Exit code 1\n✔ no error here\n\x1b[31m✘ total is wrong\x1b[0m\ndone': '✘ total is wrong',
    'Traceback (most recent call last):\n  File "a.py"\n    raise ValueError(x)\nValueError: bad': 'ValueError: bad',
    '<tool_use_error>File has not been read yet.</tool_use_error>': 'File has not been read yet.',
    '{"error": {"message": "Rate limited"}}': 'Rate limited',
    'building\nsrc/a.ts(3,1): error TS2304: no name\nend': 'src/a.ts(3,1): error TS2304: no name',
  };
  for (const [text, line] of Object.entries(cases)) {
    it(`is "${line}"`, async () => {
      const call = await openCall('Bash', { command: 'x' }, text, { error: true, fold: 'header' });
      expect(visibleText(call).replace(rowText(call), '').trim()).to.equal(line);
    });
  }
});

describe('a change to a file', () => {
  const input = { file_path: '/a/b.js', old_string: 'one\ntwo', new_string: 'one\n2\n3' };

  it('counts its lines and shows a diff in place of the receipt', async () => {
    const call = await openCall('Edit', input, 'The file /a/b.js has been updated successfully.');
    expect(rowText(call)).to.contain('/a/b.js +2 −1');
    expect(visibleText(find(call, 'tool-diff'))).to.contain('two');
    expect(detailText(call)).not.to.contain('has been updated');
  });

  it('counts nothing and shows the cause when it failed', async () => {
    const call = await openCall('Edit', input, '<tool_use_error>Not found</tool_use_error>', { error: true });
    expect(rowText(call)).not.to.contain('+2');
    expect(detailText(call)).to.contain('Not found').and.not.contain('tool_use_error');
  });

  it('shows each edit of a MultiEdit', async () => {
    const call = await openCall('MultiEdit', { file_path: 'b.js', edits: [input, { ...input, replace_all: true }] });
    expect(findAll(call, 'tool-diff')).to.have.length(2);
    expect(detailText(call)).to.contain('replace_all true');
  });

  it('shows a file while it is being written', async () => {
    const call = await openCall('write_file', { path: 'a.py', content: 'import o' }, undefined, {
      status: 'streaming',
    });
    expect(visibleText(find(call, 'tool-code'))).to.contain('import o');
  });
});

describe('a read', () => {
  for (const mark of ['→', '\t']) {
    it(`moves numbers marked by ${JSON.stringify(mark)} to the gutter`, async () => {
      const text = `     9${mark}a = 1\n    10${mark}\tb = 2\n\n<system-reminder>\nBe careful.\n</system-reminder>\n`;
      const call = await openCall('Read', { file_path: 'a.py' }, text);
      expect(rowText(call)).to.contain('lines 9–10');
      expect(find(call, 'tool-code')).to.include({ content: 'a = 1\n\tb = 2', startLine: 9 });
      expect(detailText(call)).not.to.contain('careful');
    });
  }

  it('keeps text that has no numbers as it is', async () => {
    const call = await openCall('read_file', { path: 'a.txt' }, 'first\n2\tsecond\n');
    expect(rowText(call)).to.contain('2 lines');
    expect(find(call, 'tool-code').content).to.equal('first\n2\tsecond');
  });
});

describe('a search', () => {
  it('names each file once, above its matches and their context', async () => {
    const text = 'my-app/a.js-1-at 12:30:00\nmy-app/a.js:2:hit\nmy-app/a.js:7:hit again\nC:\\b.js:4:hit';
    const call = await openCall('Grep', { pattern: 'hit', output_mode: 'content' }, text);
    expect(rowText(call)).to.contain('3 matches');
    expect(detailText(call)).to.contain('my-app/a.js 1 at 12:30:00 2 hit 7 hit again C:\\b.js 4 hit');
  });

  it('counts matches of every form together', async () => {
    const text = 'Found 4 matches\r\na.js:1:x b.js:2:y\r\nmy docs/b.md:2:x\r\n--\r\n7:x\r\nc.js:x\r\nc.js-8-near\r\n';
    expect(rowText(await openCall('Grep', { pattern: 'x' }, text))).to.contain('4 matches');
  });

  it('counts files, and nothing as none', async () => {
    expect(rowText(await openCall('Glob', { pattern: '*' }, 'Found 2 files\na.js\nb.js'))).to.contain('2 files');
    expect(rowText(await openCall('Grep', { pattern: 'x' }, 'No matches found'))).to.contain('0 matches');
  });

  it('on the web lists its sources, and links only the safe ones', async () => {
    const links = JSON.stringify([
      { title: 'Lit', url: 'https://lit.example/docs' },
      { title: 'Trap', url: 'javascript:alert(1)' },
    ]);
    const call = await openCall(
      'WebSearch',
      { query: 'q' },
      `Web search results for query: "q"\n\nLinks: ${links}\n\n**Yes**`,
    );
    expect(rowText(call)).to.contain('2 sources');
    expect(findAll(call, 'a').map((link) => link.href)).to.eql(['https://lit.example/docs']);
    expect(detailText(call)).to.equal('Lit lit.example Trap javascript:alert(1) Yes');
  });
});

describe('other tools', () => {
  it("show a subagent's report without what was meant for the model", async () => {
    const text =
      '[Subagent hand-back] A note. The report follows:\n  **All** good.\nagentId: a1\n<usage>tool_uses: 1\n</usage>';
    expect(detailText(await openCall('Agent', { prompt: 'Look.' }, text))).to.equal('All good.');
  });

  it('show to-dos as a checklist whose states are also in words', async () => {
    const todos = [
      { content: 'Plan', status: 'completed' },
      { content: 'Build', status: 'in_progress' },
    ];
    const call = await openCall('TodoWrite', { todos }, 'Todos have been modified successfully.');
    expect(rowText(call)).to.contain('1 of 2 done');
    expect(detailText(call)).to.equal('Plan done Build in progress');
    await expect(call).to.be.accessible();
  });

  it('show a plan once, under its title', async () => {
    const plan = '# Fix it\n\nStep one';
    const call = await openCall(
      'ExitPlanMode',
      { plan },
      `User has approved your plan. Go.\n\n## Approved Plan:\n${plan}`,
    );
    expect(rowText(call)).to.contain('Fix it').and.not.contain('#');
    expect(detailText(call)).to.equal('Fix it Step one User has approved your plan.');
  });

  it('mark the answers to questions', async () => {
    const questions = [
      { question: 'Which?', options: [{ label: 'A' }, { label: 'B' }] },
      { question: 'Why "so"?', options: [] },
    ];
    const text = 'User has answered your questions: "Which?"="B", "Why "so"?"="It "is"". You can now continue.';
    const call = await openCall('AskUserQuestion', { questions }, text);
    expect(detailText(call)).to.equal('Which? A B chosen Why "so"? It "is" chosen');
  });

  it('show background output without its tags', async () => {
    const call = await openCall(
      'BashOutput',
      { bash_id: 'b1' },
      '<status>running</status>\n\n<stdout>\nready\n</stdout>',
    );
    expect(detailText(call)).to.contain('status running').and.contain('ready').and.not.contain('<');
  });

  it('name their MCP server, and draw JSON without rounding a number', async () => {
    const call = await openCall(
      'mcp__db__read',
      { limit: 2, query: 'cats' },
      '{"id":12345678901234567890,"a":[],"b":"{,"}',
    );
    expect(rowText(call)).to.contain('Read · db cats');
    expect(detailText(call)).to.contain('limit 2 query cats');
    expect(detailText(call)).to.contain('id 12345678901234567890 a [] b {,');
  });
});

describe('every family', () => {
  const inputs = {
    Bash: { command: 'x' },
    Edit: { file_path: 'a', old_string: 'a', new_string: 'b' },
    Write: { file_path: 'a', content: 'b' },
    Read: { file_path: 'a' },
    Grep: { pattern: 'a' },
    LS: { path: 'a' },
    WebSearch: { query: 'a' },
    WebFetch: { url: 'https://a.example/' },
    Agent: { prompt: 'a' },
    TodoWrite: { todos: [] },
    ExitPlanMode: { plan: 'a' },
    AskUserQuestion: { questions: [{ question: 'a' }] },
    TaskOutput: { task_id: 'a' },
    unknown: {},
  };
  for (const [name, input] of Object.entries(inputs)) {
    it(`${name} loses no part of a result`, async () => {
      const blocks = [{ type: 'text', text: 'Some words' }, PIXEL, { type: 'hologram', depth: 'deep' }];
      for (const error of [false, true]) {
        const call = await openCall(name, input, blocks, { error });
        expect(detailText(call)).to.contain('Some words').and.contain('hologram');
        expect(findAll(call, 'img')).to.have.length(1);
      }
      expect(detailText(await openCall(name, input, ' \n'))).to.contain('(no output)');
      const denied = await openCall(name, input, 'Not today', { error: true, status: 'denied' });
      expect(detailText(denied)).to.contain('Not today');
      expect(findAll(denied, '.failure')).to.have.length(0);
    });

    it(`${name} still shows input of the wrong shape`, async () => {
      const spoiled = Object.fromEntries(Object.keys({ other: 1, ...input }).map((key) => [key, { odd: 'oddity' }]));
      for (const wrong of [spoiled, '{"oddity', ['oddity']]) {
        const text = detailText(await openCall(name, wrong, 'Some words'));
        expect(text).to.contain('oddity').and.contain('Some words').and.not.contain('[object');
      }
      expect(detailText(await openCall(name, undefined, 'Some words'))).to.contain('Some words');
    });
  }

  it('shows a list that arrived as broken text', async () => {
    expect(detailText(await openCall('TodoWrite', { todos: '[{bad' }))).to.contain('[{bad');
  });
});

describe('a body has no filler', () => {
  it('around a short argument', async () => {
    const call = await openCall('lookup', { town: 'Oslo' }, 'Found.');
    expect(find(call, 'dd').innerText).to.equal('Oslo');
  });

  it('under the diff of an edit whose result is empty', async () => {
    const call = await openCall('Edit', { file_path: 'a.js', old_string: 'one', new_string: 'two' }, '');
    expect(detailText(call)).to.contain('two').and.not.contain('no output');
  });
});
