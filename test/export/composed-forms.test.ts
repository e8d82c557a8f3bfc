import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { writeTag } from '../../components/html/server-writer.js';

/** The words that a server writes for a call with this approval in it. */
function textWith(approval) {
  const children = [{ tag: 'tool-approval', props: approval, children: [] }];
  const { forms } = writeTag({ tag: 'tool-call', props: { name: 'mcp__rooms__book' }, children });
  return forms[0].html.replace(/(?:<[^>]*>|\s)+/g, ' ').trim();
}

const fields = [{ name: 'seats', label: 'Seats', type: 'integer' }];

describe('The plain form of a composed approval', () => {
  it('asks for input if it has fields, as a list or as JSON', () => {
    for (const given of [fields, JSON.stringify(fields)])
      assert.match(textWith({ server: 'rooms', fields: given }), /rooms asks for your input.*Cancel Decline Submit$/);
  });

  it('asks to open a page if it has an address', () => {
    assert.match(textWith({ server: 'rooms', url: 'https://example.com/' }), /open a page.*Cancel Decline Accept$/);
  });

  it('shows what a form was answered with', () => {
    const text = textWith({ server: 'rooms', fields, decision: 'allow', values: { seats: 3 } });
    assert.match(text, /Answered Asked by rooms Seats 3$/);
  });

  it('asks for permission if it has neither', () => {
    assert.match(textWith({ server: 'rooms', url: '' }), /Deny Allow$/);
  });
});
