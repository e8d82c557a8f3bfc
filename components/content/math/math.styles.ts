import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

/** The classes are Temml's, for what MathML Core has no markup for. */
export const mathStyles = css`
  /* A flex box keeps its baseline when it scrolls, and nothing in a formula can cover the text around it. */
  .markdown .typeset {
    position: relative;
    display: inline-flex;
    max-inline-size: 100%;
    padding: 0.15em 0.05em;
    overflow: auto hidden;
    white-space: normal;
    scrollbar-width: thin;
  }
  .markdown .typeset.display {
    display: block;
    padding-block: ${tb.space};
  }
  math {
    flex: none;
    font-family: 'Cambria Math', 'STIX Two Math', 'Noto Sans Math', math;
    font-size: 1.1em;
  }
  .tml-left {
    text-align: left;
    justify-items: start;
    text-align: -webkit-left;
  }
  .tml-right {
    text-align: right;
    justify-items: end;
    text-align: -webkit-right;
  }
  .tml-jot mtd {
    padding-block: 0.7ex;
  }
  /* Firefox and Safari draw enclosures themselves. */
  @supports (not (-moz-appearance: none)) and (not (-webkit-backdrop-filter: none)) {
    menclose {
      position: relative;
    }
    .tml-overline {
      padding-block-start: 0.1em;
      border-block-start: 0.06em solid;
    }
    .tml-underline {
      padding-block-end: 0.1em;
      border-block-end: 0.06em solid;
    }
    .tml-fbox {
      padding: 0.25em;
      border: 0.06em solid;
    }
    .tml-cancel {
      position: absolute;
      inset: 0;
      inline-size: 100%;
      block-size: 100%;
      background: linear-gradient(var(--across, to top left), transparent 47%, currentColor 0 53%, transparent 0);
    }
    .downstrike {
      --across: to top right;
    }
    .sout {
      --across: to top;
    }
  }
`;
