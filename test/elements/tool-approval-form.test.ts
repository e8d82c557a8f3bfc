import { expect, waitUntil } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { toControlResponse, Transcript } from '../../components/index.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { draw } from '../support/feed.js';

const requested_schema = {
  properties: {
    email: { type: 'string', format: 'email', title: 'Email' },
    seats: { type: 'integer', minimum: 1, maximum: 9, default: 2, title: 'Seats' },
    note: { type: 'string', maxLength: 5 },
    start: { type: 'string', format: 'date-time' },
    news: { type: 'boolean', title: 'News' },
    plan: { type: 'string', enum: ['f', 'p'], enumNames: ['Free', 'Pro'] },
    day: { type: 'string', enum: ['mo', 'tu', 'we', 'th', 'fr', 'sa'], default: 'we' },
    extras: { type: 'array', maxItems: 1, items: { enum: ['Lunch', 'Parking'] } },
  },
  required: ['email', 'seats'],
};

async function ask(request) {
  const transcript = new Transcript();
  transcript.push({
    type: 'control_request',
    request_id: 'e',
    request: { subtype: 'elicitation', mcp_server_name: 'crm', message: 'Book?', ...request },
  });
  await draw('<tool-transcript><transcript-feed throttle="0"></transcript-feed></tool-transcript>');
  const feed = document.querySelector('transcript-feed');
  feed.transcript = transcript;
  const sent = [];
  feed.addEventListener('tb-decision', (event) =>
    sent.push(toControlResponse(event, transcript.calls.get(event.callId)).response.response),
  );
  await waitUntil(() => find(feed, '[part=field], [part=address]'), 'no form', { timeout: 5000 });
  const press = async (text) => {
    findAll(feed, 'button, label')
      .find((each) => visibleText(each) === text)
      .click();
    await settle(4);
  };
  const field = (name) => find(feed, `[name=${name}]`);
  const fill = async (name, value) => {
    Object.assign(field(name), { value }).dispatchEvent(new Event('input'));
    await settle();
  };
  return { transcript, feed, sent, press, field, fill, text: () => visibleText(feed) };
}

describe('a form in an approval', () => {
  it('names its server, and sends nothing while a field is at fault', async () => {
    const { feed, sent, press, field, fill, text } = await ask({ requested_schema });
    expect(text()).to.contain('crm asks for your input');
    await fill('email', 'not-an-email');
    await fill('seats', '99');
    await fill('note', 'too long');
    for (const label of ['Lunch', 'Parking', 'Submit']) await press(label);
    expect(sent).to.eql([]);
    expect(findAll(feed, '[part=field-error]').map(visibleText)).to.eql([
      'Enter an email address, like name@example.com.',
      'From 1 to 9',
      'At most 5 characters',
      'Choose at most 1',
    ]);
    expect(field('email').matches(':focus:invalid')).to.equal(true);
    await expect(feed).to.be.accessible();
  });

  it('sends defaults and leaves out what is empty, on Enter', async () => {
    const { sent, field } = await ask({ requested_schema });
    field('email').focus();
    await sendKeys({ type: 'ann@example.com' });
    await sendKeys({ press: 'Enter' });
    expect(sent).to.eql([{ action: 'accept', content: { email: 'ann@example.com', seats: 2, day: 'we' } }]);
  });

  it('keeps what was entered through streaming and a failed send, and shows it afterwards', async () => {
    const { transcript, feed, sent, press, field, fill, text } = await ask({ requested_schema });
    await fill('email', 'ann@example.com');
    await fill('start', '2027-03-04T09:30');
    for (const label of ['News', 'Pro', 'Lunch']) await press(label);
    transcript.writeCall({ id: 'other', name: 'Bash', input: { command: 'ls' } });
    feed.addEventListener('tb-decision', (event) => event.waitUntil(Promise.reject(new Error('Offline'))), {
      once: true,
    });
    await press('Submit');
    expect(text()).to.contain('Offline');
    expect(field('email').value).to.equal('ann@example.com');
    await press('Submit');
    const start = new Date(2027, 2, 4, 9, 30).toISOString().replace('.000', '');
    const content = { email: 'ann@example.com', seats: 2, start, news: true, plan: 'p', day: 'we', extras: ['Lunch'] };
    expect(sent).to.eql([0, 1].map(() => ({ action: 'accept', content })));
    expect(text()).to.contain('Asked by crm').and.contain('News Yes').and.contain('plan Pro');
  });

  for (const [label, action] of Object.entries({ Decline: 'decline', Cancel: 'cancel' })) {
    it(`offers ${label} but no Submit when a required field cannot be drawn`, async () => {
      const schema = { properties: { place: { type: 'object' } }, required: ['place'] };
      const { sent, press, text } = await ask({ requested_schema: schema });
      expect(text()).to.contain('“place” is required').and.not.contain('Submit');
      await press(label);
      expect(sent).to.eql([{ action }]);
    });
  }

  it('shows the real host of an address first', async () => {
    const { sent, press, text } = await ask({ mode: 'url', url: 'https://bank.example@аpp.example/in' });
    expect(text()).to.contain('Book? xn--pp-6kc.example https:').and.not.contain('аpp');
    expect(text()).to.contain('is a user name').and.contain('may imitate');
    await press('Accept');
    expect(sent).to.eql([{ action: 'accept' }]);
  });

  it('is the same when it is written by hand', async () => {
    await draw(
      `<tool-approval server="rooms" fields='[{"name": "seats", "type": "number", "default": 0}]'></tool-approval>`,
    );
    const approval = document.querySelector('tool-approval');
    const sent = [];
    approval.addEventListener('tb-decision', (event) => sent.push(event.values));
    await waitUntil(() => find(approval, 'input'), 'no form', { timeout: 5000 });
    find(approval, '[part=allow]').click();
    expect(sent).to.eql([{ seats: 0 }]);
    expect(visibleText(approval)).to.contain('Asked by rooms').and.contain('seats 0');
  });

  it('neither links nor accepts an address that is no web page', async () => {
    const { feed, text } = await ask({ mode: 'url', url: 'javascript:void 0' });
    expect(findAll(feed, 'a, [part=allow]').length).to.equal(0);
    expect(text()).to.contain('cannot be opened');
  });
});
