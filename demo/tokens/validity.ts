import { t, type Wording } from '../site/language.js';

interface Kind {
  readonly names: RegExp;
  readonly accepts: (value: string) => boolean;
  readonly wanted: Wording;
}

const validFor = (property: string) => (value: string) => CSS.supports(property, value);

/** Other values are multiples of these, so they must also hold inside `calc()`, where a bare 0 does not. */
const multipliableFor = (property: string) => (value: string) =>
  CSS.supports(property, value) && CSS.supports(property, `calc(${value} * 2)`);

/** The first kind that matches a token's name is its own. */
const KINDS: readonly Kind[] = [
  {
    names: /color-scheme$/,
    accepts: (value) => /^(light|dark|light dark|dark light)$/.test(value),
    wanted: ['Use light or dark.', '请使用 light 或 dark。'],
  },
  {
    names: /-(color|syntax|ansi)-|(background|backdrop|match-text)$/,
    accepts: validFor('color'),
    wanted: ['Use a colour, such as #1f5fd0.', '请输入颜色，例如 #1f5fd0。'],
  },
  {
    names: /font(-mono)?$/,
    accepts: validFor('font-family'),
    wanted: ['Use font names, such as Georgia, serif.', '请输入字体名称，例如 Georgia, serif。'],
  },
  {
    names: /weight/,
    accepts: validFor('font-weight'),
    wanted: ['Use a weight, such as 600.', '请输入字重，例如 600。'],
  },
  {
    names: /line-height$/,
    accepts: validFor('line-height'),
    wanted: ['Use a number, such as 1.5.', '请输入数字，例如 1.5。'],
  },
  {
    names: /duration$/,
    accepts: multipliableFor('transition-duration'),
    wanted: ['Use a time, such as 150ms.', '请输入时长，例如 150ms。'],
  },
  {
    names: /focus-ring$/,
    accepts: validFor('outline'),
    wanted: ['Use an outline, such as 2px solid blue.', '请输入轮廓，例如 2px solid blue。'],
  },
  {
    names: /shadow$/,
    accepts: validFor('box-shadow'),
    wanted: ['Use a shadow, such as 0 2px 8px gray.', '请输入阴影，例如 0 2px 8px gray。'],
  },
  {
    names: /./,
    accepts: multipliableFor('padding-top'),
    wanted: ['Use a length with its unit, such as 12px.', '请输入带单位的长度，例如 12px。'],
  },
];

/** An open bracket, quote or comment is valid at the end of a text, but would swallow the next declaration. */
function isClosed(value: string): boolean {
  const { style } = document.createElement('i');
  style.cssText = `--value: ${value}; --next: 1`;
  return style.length === 2 && style.getPropertyValue('--next') === '1';
}

/** Why a value will not do for a token, if so. `defined` holds the variables that it may name. */
export function faultOf(name: string, value: string, defined: ReadonlySet<string>): string | undefined {
  const { accepts, wanted } = KINDS.find(({ names }) => names.test(name))!;
  if (!isClosed(value) || !accepts(value)) return t(...wanted);
  const named = [...value.matchAll(/var\(\s*(--[\w-]+)\s*\)/g)].map(([, variable]) => variable);
  const missing = named.find((variable) => variable === name || !defined.has(variable));
  return missing && t(`${missing} has no value here. Give it a fallback.`, `${missing} 在这里没有值，请提供回退值。`);
}
