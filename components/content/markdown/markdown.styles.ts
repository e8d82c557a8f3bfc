import { css } from 'lit';
import * as prose from '../../styles/payload-tokens.js';
import * as tb from '../../styles/tokens.js';

export const markdownStyles = css`
  .stretch {
    display: flow-root;
    contain-intrinsic-block-size: auto 24lh;
  }
  .stretch.long {
    contain-intrinsic-block-size: auto 192lh;
  }
  /* A long answer is painted again for each delta. Its earlier blocks need not be, once they are out of sight. */
  .stretch.passed {
    content-visibility: auto;
  }
  /* The browser checks each such element in every frame, so one stands for all that it holds. */
  .stretch.passed .stretch {
    content-visibility: visible;
  }
  .markdown {
    overflow-wrap: anywhere;
    :where(p, ul, ol, blockquote, tool-code, .table, .fence, .footnote) {
      margin: ${prose.blockGap} 0 0;
    }
    p {
      white-space: pre-wrap;
    }
    :is(p, h1, h2, h3, h4, h5, h6, th, td) {
      unicode-bidi: plaintext;
    }
    :is(h1, h2, h3, h4, h5, h6) {
      margin: calc(${prose.blockGap} * 1.75) 0 0;
      font-size: 1em;
    }
    :is(h1, h2) {
      font-size: ${prose.headingSize};
    }
    h1 {
      font-size: calc(${prose.headingSize} * 1.15);
    }
    :is(h1, h2, h3, h4, h5, h6, strong, th) {
      font-weight: ${prose.fontWeightBold};
    }
    :is(ul, ol) {
      padding-inline-start: ${tb.spaces(6)};
    }
    ol:has(> :nth-child(100)) {
      padding-inline-start: ${tb.spaces(11)};
    }
    li {
      margin-block-start: calc(${prose.blockGap} / 4);
    }
    .loose > li {
      margin-block-start: ${prose.blockGap};
    }
    /* An item in another script than its list stays beside its bullet. */
    li > p {
      text-align: -webkit-match-parent;
      text-align: match-parent;
    }
    [dir='rtl'] :is(p, th, td) {
      unicode-bidi: isolate;
    }
    li::marker {
      color: ${tb.muted};
    }
    li > :is(ul, ol),
    input + p,
    :is(li, blockquote, .fence, .footnote > div) > :first-child,
    > :first-child:not(hr) {
      margin-block-start: 0;
    }
    .task {
      list-style: none;
    }
    input {
      float: inline-start;
      inline-size: 1em;
      block-size: 1em;
      margin-block: calc(0.5lh - 0.5em) 0;
      margin-inline: ${tb.spaces(-5)} 0;
      border: ${tb.borderWidth} solid ${tb.muted};
      border-radius: calc(${tb.radiusSmall} / 2);
      color: ${tb.success};
      font: inherit;
      opacity: 1;
      appearance: none;
    }
    input:checked::before {
      content: '';
      display: block;
      inline-size: 0.35em;
      block-size: 0.6em;
      margin: 0.05em auto;
      border: solid;
      border-width: 0 0.14em 0.14em 0;
      rotate: 45deg;
    }
    blockquote {
      padding-inline-start: ${tb.spaces(3)};
      border-inline-start: calc(${tb.borderWidth} * 2) solid ${tb.border};
      color: ${tb.muted};
    }
    hr {
      margin: calc(${prose.blockGap} * 1.75) 0;
      border: 0;
      border-block-start: ${tb.borderWidth} solid ${tb.border};
    }
    a {
      color: ${tb.accent};
      text-underline-offset: 0.15em;
    }
    .file-link {
      color: ${tb.accent};
      text-decoration: underline;
      text-underline-offset: 0.15em;
      cursor: pointer;
    }
    code {
      padding: calc(${tb.space} / 3) ${tb.space};
      border-radius: ${tb.radiusSmall};
      background: ${prose.inlineCodeBackground};
      font-family: ${tb.fontMono};
      font-size: 0.9em;
      direction: ltr;
      unicode-bidi: isolate;
    }
    sup {
      padding-inline: 0.1em;
      color: ${tb.accent};
      line-height: 0;
    }
    .footnote {
      display: grid;
      grid-template-columns: minmax(${tb.spaces(4)}, max-content) minmax(50%, 1fr);
      gap: ${tb.spaces(2)};
      color: ${tb.muted};
      font-size: 0.9em;
    }
    .footnote + .footnote {
      margin-block-start: calc(${prose.blockGap} / 4);
    }
    .tex {
      direction: ltr;
      unicode-bidi: isolate;
    }
    .fence {
      overflow-x: auto;
    }
    :is(tool-media, .media) {
      display: inline-block;
      max-inline-size: 100%;
      vertical-align: middle;
      white-space: normal;
    }
    .table {
      overflow-x: auto;
      overflow-wrap: break-word;
    }
    /* Collapsed borders are worked out for every place in the grid, also where it has no cell. */
    table {
      border-spacing: 0;
      color: inherit;
      font: inherit;
    }
    :is(th, td) {
      padding: ${tb.space} ${tb.spaces(2.5)};
      border-block-end: ${tb.borderWidth} solid ${tb.border};
      text-align: start;
      vertical-align: top;
      &:first-child {
        padding-inline-start: 0;
      }
    }
    .center {
      text-align: center;
    }
    .right {
      text-align: end;
    }
  }
`;
