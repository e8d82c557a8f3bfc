import { css, unsafeCSS, type CSSResult } from 'lit';

/**
 * A token is read where it is used, with its default as the fallback. Nothing is declared on the elements, so a value
 * set on `:root`, a wrapper or a single element always wins, and component values follow the roles at any of them.
 */
export const token = (name: `--tb-${string}`, fallback: string | CSSResult): CSSResult =>
  unsafeCSS(`var(${name}, ${fallback.toString()})`);

/** A colour at part of its strength. */
export const tint = (color: CSSResult, percent: number): CSSResult =>
  css`color-mix(in srgb, ${color} ${percent}%, transparent)`;

// Roles

/** `light` or `dark`. By default, the page's own `color-scheme`. */
export const colorScheme = token('--tb-color-scheme', 'inherit');
/** Prose and labels. */
export const text = token('--tb-color-text', 'light-dark(#1b1c20, #ececf0)');
/** Targets, figures, icons and notices. */
export const muted = token('--tb-color-muted', 'light-dark(#5d616c, #a1a5b0)');
/** What the transcript stands on; also the toolbar, menus and dialogs. */
export const background = token('--tb-color-background', 'Canvas');
/** Payload boxes and the user's messages. */
export const surface = token('--tb-color-surface', 'light-dark(#f5f6f8, #1f2127)');
/** Rules and outlines. */
export const border = token('--tb-color-border', 'light-dark(#e1e3e8, #32353d)');
/** Running work, links and the focus ring. */
export const accent = token('--tb-color-accent', 'light-dark(#1f5fd0, #82aaff)');
/** Finished calls and added lines. */
export const success = token('--tb-color-success', 'light-dark(#15732f, #6fd08c)');
/** Failures and removed lines. */
export const danger = token('--tb-color-danger', 'light-dark(#bd2318, #ff8d85)');
/** Calls that wait for the reader. */
export const warning = token('--tb-color-warning', 'light-dark(#8a5d00, #e8b85a)');
/** The typeface of prose and rows. By default, the page's own. */
export const font = token('--tb-font', 'inherit');
/** The typeface of code, commands and output. */
export const fontMono = token('--tb-font-mono', "ui-monospace, 'JetBrains Mono', Menlo, Consolas, monospace");
/** The size of prose and rows; other sizes follow it. */
export const fontSize = token('--tb-font-size', '0.875rem');
/** The unit that every gap and padding is a multiple of. */
export const space = token('--tb-space', '0.25rem');
/** The corners of boxes; other corners follow it. */
export const radius = token('--tb-radius', '0.5rem');
/** How long a transition takes; other motion follows it. */
export const duration = token('--tb-duration', '150ms');

/** So many units of `--tb-space`. */
export const spaces = (count: number): CSSResult => css`calc(${space} * ${count})`;

// Component values

/** The size of figures, notices and folded lines. */
export const fontSizeSmall = token('--tb-font-size-small', css`calc(${fontSize} * 0.9)`);
/** The size of code, commands and output. */
export const fontSizeCode = token('--tb-font-size-code', css`calc(${fontSize} * 0.9)`);
/** The weight of labels and headings. */
export const fontWeightStrong = token('--tb-font-weight-strong', '500');
/** The line height of prose and code. */
export const lineHeight = token('--tb-line-height', '1.55');
/** The thickness of rules and outlines. */
export const borderWidth = token('--tb-border-width', '1px');
/** The corners of buttons, rows and inline code. */
export const radiusSmall = token('--tb-radius-small', css`calc(${radius} * 0.75)`);
/** The size of icons. */
export const iconSize = token('--tb-icon-size', css`calc(${fontSize} * 8 / 7)`);
/** The height of a row. */
export const rowHeight = token('--tb-row-height', css`max(1.5rem, ${spaces(7.5)})`);
/** The height of a row at `fold="line"`, and of small buttons. */
export const rowHeightSlim = token('--tb-row-height-slim', css`max(1.5rem, ${spaces(6)})`);
/** A row or button under the pointer. */
export const hoverBackground = token('--tb-hover-background', tint(text, 5));
/** How far a body or a nested run is set in. */
export const indent = token('--tb-indent', css`calc(${iconSize} + ${spaces(2)})`);
/** The outline of whatever has keyboard focus. */
export const focusRing = token('--tb-focus-ring', css`2px solid ${accent}`);
/** The ground of the root. It lets the page through until a background or a colour scheme is chosen. */
export const rootBackground = token('--tb-root-background', 'var(--tb-color-background, var(--tool-blocks-ground))');
/** The space at the sides of the root, and below its last row. */
export const rootPadding = token('--tb-root-padding', spaces(3));
/** The greatest width of the root's content, which is centred in it. */
export const contentWidth = token('--tb-content-width', '100%');
/** The ground of code, diffs and output. */
export const payloadBackground = token('--tb-payload-background', surface);
/** The ground of the user's messages. */
export const bubbleBackground = token('--tb-bubble-background', surface);
/** The shadow of menus, tooltips and floating buttons. */
export const shadow = token('--tb-shadow', '0 4px 16px light-dark(#00000018, #00000066)');
/** How far below the top of the scrolling area the toolbar sticks. */
export const toolbarOffset = token('--tb-toolbar-offset', '0px');
/** The ground of the search hit that is shown. */
export const matchBackground = token('--tb-match-background', 'light-dark(#ffd75e, #ffcf4a)');
/** The text of the search hit that is shown. */
export const matchText = token('--tb-match-text', '#1b1c20');
