import { css } from 'lit';
import { matchBackground, matchText } from '../../styles/tokens.js';

/** Added only where a match is marked, since a highlight rule makes every element's style slower to work out. */
export const markStyles = css`
  ::highlight(tb-match) {
    background-color: ${matchBackground};
    color: ${matchText};
  }
`;
