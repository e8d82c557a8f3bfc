import { css } from 'lit';
import * as tb from '../styles/tokens.js';

/** What the timeline and the usage share. A colour only repeats what a label says, so all come from the theme's roles. */
export const chartStyles = css`
  [data-work] {
    --work: ${tb.muted};
  }
  [data-work='Editing'] {
    --work: ${tb.success};
  }
  [data-work='Commands'] {
    --work: ${tb.accent};
  }
  [data-work='Web'] {
    --work: color-mix(in oklch, ${tb.accent}, ${tb.success});
  }
  [data-work='Subagents'] {
    --work: color-mix(in oklch, ${tb.accent} 65%, ${tb.danger});
  }
  .legend {
    justify-content: start;
    column-gap: ${tb.spaces(4)};
  }
  .legend > span {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1.5)};
  }
`;
