import { expect } from '@open-wc/testing';
import { registerToolRenderer, toMarkdown, Transcript } from '../../components/index.js';
import { responseTo } from '../../components/formats/json-rpc.js';
import { fieldsInSchema, questionsFor } from '../../components/formats/request-forms.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { draw, rowOf, rowText } from '../support/feed.js';

async function show(write, fold = 'header') {
  const transcript = new Transcript();
  write(transcript);
  await draw(`<tool-transcript fold="${fold}"><transcript-feed throttle="0"></transcript-feed></tool-transcript>`);
  const feed = document.querySelector('transcript-feed');
  feed.transcript = transcript;
  await settle(4);
  const call = (id) => feed.querySelector(`tool-call[call-id="${id}"]`);
  const press = async (id, text) => {
    findAll(call(id), 'button')
      .find((each) => visibleText(each) === text)
      .click();
    await settle(4);
  };
  return { transcript, feed, call, press };
}

const run = (transcript, id) => transcript.writeCall({ id, name: 'Bash', input: { command: `make ${id}` } });
const hasTick = (block) =>
  findAll(rowOf(block), '.status.done .icon').some((icon) => getComputedStyle(icon).visibility === 'visible');
const colours = (multiSelect) => ({
  questions: [{ question: 'Which?', multiSelect, options: ['Red', 'green', 'Red, green'].map((label) => ({ label })) }],
});

describe('a call whose source goes on only when all is answered', () => {
  const two = (transcript) => {
    for (const id of ['a', 'b']) {
      run(transcript, id);
      transcript.requestApproval(id, { requestId: id, waitsForAll: true });
    }
  };

  it('waits its turn once it is allowed, and runs after the last answer', async () => {
    const { call, press } = await show(two);
    await press('a', 'Allow');
    expect(rowText(call('a'))).to.match(/^Run .*waits its turn/);
    await press('b', 'Deny');
    expect(call('a').effectiveStatus).to.equal('running');
  });

  it('says that it was not run if the run stops first, also after a save', async () => {
    const { transcript, call, press } = await show(two);
    await press('a', 'Allow');
    const saved = new Transcript();
    saved.push(JSON.parse(JSON.stringify(transcript)));
    for (const each of [transcript, saved]) each.stop();
    await settle(4);
    expect(rowText(call('a'))).to.match(/^Run .*not run/);
    expect(toMarkdown(saved)).to.contain('not run');
  });

  it('waits again if the last answer could not be sent', () => {
    const transcript = new Transcript();
    two(transcript);
    for (const id of ['a', 'b']) transcript.decide(id, { decision: 'allow' });
    transcript.reopenApproval('b');
    expect([...transcript.calls.values()].map(({ status }) => status)).to.deep.equal(['queued', 'awaiting']);
  });
});

describe('a command whose success is not known', () => {
  const write = (transcript) => {
    for (const id of ['a', 'b']) run(transcript, id);
    transcript.addResult('a', { content: 'ok' });
    transcript.addResult('b', { content: '1 failing', details: { successUnknown: true } });
  };

  it('is done without a tick', async () => {
    const { call } = await show(write);
    expect([call('b').effectiveStatus, hasTick(call('a')), hasTick(call('b'))]).to.deep.equal(['done', true, false]);
  });

  it('takes the tick from its closed group', async () => {
    const { feed } = await show(write, 'line');
    expect(find(rowOf(feed.querySelector('tool-group')), '.status.done')).to.not.equal(undefined);
    expect(hasTick(feed.querySelector('tool-group'))).to.equal(false);
  });
});

describe('a tool that the reader answers', () => {
  it('needs an answer if it is a question, though no request came', async () => {
    const { call } = await show((each) => each.writeCall({ id: 'q', name: 'AskUserQuestion', input: colours() }));
    expect(rowText(call('q'))).to.match(/needs an answer$/);
  });

  it('needs an answer if its renderer says so, and its group does not count it as running', async () => {
    const undo = registerToolRenderer({ match: (name) => name === 'pick', waitsForUser: true });
    const { feed, call } = await show((transcript) => {
      for (const id of ['a', 'b', 'c']) transcript.writeCall({ id, name: 'pick' });
      transcript.addResult('a', { content: 'Red' });
    });
    const texts = [call('a'), call('b'), feed.querySelector('tool-group')].map(rowText);
    undo();
    expect(texts.map((text) => /needs an answer|2 waiting/.test(text))).to.deep.equal([false, true, true]);
  });

  it('is skipped, not denied', async () => {
    const { transcript, feed, call, press } = await show((each) => {
      run(each, 'a');
      each.writeCall({ id: 'q', name: 'AskUserQuestion', input: colours() });
      each.requestApproval('q', { requestId: 'r' });
    });
    await press('q', 'Skip');
    expect(rowText(call('q'))).to.contain('skipped');
    expect(visibleText(feed) + toMarkdown(transcript)).to.not.match(/denied/i);
  });
});

describe('a request', () => {
  it('asks for a reason only if its reply can carry one', async () => {
    const { call } = await show((transcript) => {
      for (const id of ['a', 'b']) run(transcript, id);
      transcript.requestApproval('a', { requestId: 'a' });
      transcript.requestApproval('b', { requestId: 'b', noReason: true });
    });
    expect(['a', 'b'].map((id) => findAll(call(id), '[part=explain]').length)).to.deep.equal([1, 0]);
  });

  it('is not called allowed when its call fails with no sign of having run', async () => {
    const { call } = await show((transcript) => {
      for (const id of ['a', 'b']) {
        run(transcript, id);
        transcript.requestApproval(id, { requestId: id });
      }
      transcript.addResult('a', { content: 'The request timed out.', error: true });
      transcript.addResult('b', { content: 'No rule.', error: true, details: { exitCode: 2 } });
    });
    expect(['a', 'b'].map((id) => visibleText(call(id)).includes('Allowed'))).to.deep.equal([false, true]);
  });
});

describe('a choice whose name holds a comma', () => {
  for (const multiple of [false, true]) {
    it(`is the only one that is marked, ${multiple ? 'of several' : 'of one'}`, async () => {
      const { transcript } = await show((each) => {
        each.writeCall({ id: 'q', name: 'AskUserQuestion', input: colours(multiple) });
        each.addResult('q', {
          content: 'User has answered your questions: "Which?"="Red, green". You can now continue.',
        });
      });
      expect(toMarkdown(transcript).match(/\[x\].*/g)).to.deep.equal(['[x] Red, green']);
    });
  }

  for (const picked of [['Red, green'], ['Red', 'green']]) {
    it(`is sent as it was chosen: ${JSON.stringify(picked)}`, async () => {
      const fields = fieldsInSchema({
        properties: { colours: { type: 'array', items: { enum: ['Red', 'green', 'Red, green'] } } },
      });
      const suggestions = {
        id: 1,
        offers: [{ id: 'accept', decision: 'allow', result: {} }],
        form: { key: 'content', fields },
      };
      const { transcript, feed, call, press } = await show((each) => {
        each.writeCall({ id: 'q', name: 'elicitation', action: { kind: 'ask', questions: questionsFor(fields) } });
        each.requestApproval('q', { requestId: 'r', suggestions });
      });
      let reply;
      feed.addEventListener('tb-decision', (event) => (reply = responseTo(event, transcript.calls.get('q'))));
      for (const label of findAll(call('q'), 'label')) if (picked.includes(visibleText(label))) label.click();
      await settle();
      await press('q', 'Submit');
      expect(reply.result).to.deep.equal({ content: { colours: picked } });
    });
  }
});
