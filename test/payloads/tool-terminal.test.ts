import { expect } from '@open-wc/testing';
import { copiedFrom, showing } from '../support/content.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { until } from '../support/feed.js';

describe('terminal output', () => {
  it('colours by ANSI codes, collapses progress and drops other escapes', async () => {
    const content =
      '\x1b[31mred\x1b[0m \x1b[38;5;40mindexed\x1b[38;2;10;90;200m true\x1b[0m plain\n10%\r99%\n\x1b]0;title\x07\x1b[2Kend';
    const terminal = await showing('<tool-terminal></tool-terminal>', { content });
    expect(visibleText(find(terminal, '.text'))).to.equal('red indexed true plain 99% end');
    const colourOf = (word) =>
      getComputedStyle(findAll(terminal, '.text, .text *').findLast((each) => each.textContent.includes(word))).color;
    expect(new Set(['red', 'indexed', 'true', 'plain'].map(colourOf)).size).to.equal(4);
  });

  it('shows the last 5 lines while running, then the first 20 until opened', async () => {
    const content = Array.from({ length: 50 }, (_, index) => `L${index + 1}`).join('\n');
    const terminal = await showing('<tool-terminal streaming></tool-terminal>', { content });
    expect(visibleText(find(terminal, '.text'))).to.equal('L46 L47 L48 L49 L50');
    terminal.streaming = false;
    await settle();
    expect(visibleText(terminal)).to.contain('L20').and.contain('+30 lines').and.not.contain('L21');
    find(terminal, '.more').click();
    await until(() => visibleText(terminal).includes('L50'));
  });

  it('draws a single line of 5 MB in pieces, and its end can be reached', async () => {
    const terminal = await showing('<tool-terminal max-lines="0"></tool-terminal>', {
      content: `${'word '.repeat(2 ** 20)}THE-END`,
    });
    const box = find(terminal, '.text');
    expect(box.textContent.length).to.be.below(200_000);
    await until(() => ((box.scrollTop = box.scrollHeight), box.textContent.includes('THE-END')));
  });

  it('shows all of a command, and copies it as it was', async () => {
    const command = 'rm -r a\recho \u202etxt.sh';
    const terminal = await showing('<tool-terminal></tool-terminal>', { command });
    expect(visibleText(find(terminal, '.text'))).to.equal('rm -r a⟨U+000D⟩echo ⟨U+202E⟩txt.sh');
    expect(copiedFrom(terminal)).to.equal(command);
  });

  it('marks a direction override in output, and copies its source if it has one', async () => {
    const terminal = await showing('<tool-terminal></tool-terminal>', { content: '/a/\u202etxt.sh' });
    expect(visibleText(terminal)).to.contain('/a/⟨U+202E⟩txt.sh');
    expect(copiedFrom(terminal)).to.equal('/a/\u202etxt.sh');
    terminal.source = 'a.js:1:x';
    expect(copiedFrom(terminal)).to.equal('a.js:1:x');
  });
});
