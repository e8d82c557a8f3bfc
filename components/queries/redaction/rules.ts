/**
 * What a secret looks like. Every pattern starts with fixed text and bounds what may come before its secret, so each takes
 * time in proportion to the text. The group `secret` is what is masked; without one, the whole match is.
 */

export interface Rule {
  readonly kind: string | ((secret: string) => string);
  readonly pattern: RegExp;
  /** What the secret must also hold, to tell it from code and prose. */
  readonly requires?: RegExp;
}

/** Not in the middle of a word. In JSON text, the `n` of a `\n` is no letter. */
const START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;

/** Tokens whose maker gives them a prefix. */
const PREFIXED: Readonly<Record<string, string>> = {
  'anthropic-key': String.raw`sk-ant-[\w-]{20,}`,
  'api-key': String.raw`sk-(?:(?:proj|svcacct|admin|or-v1|lf)-[\w-]{20,}|[A-Za-z\d]{20,})|(?:gsk|r8|csk|fw)_[A-Za-z\d]{24,}|(?:xai|pplx|tvly|nvapi)-[\w-]{30,}|lsv2_(?:pt|sk)_\w{30,}|pcsk_\w{30,}`,
  'aws-key': String.raw`(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}(?![A-Za-z\d])`,
  'github-token': String.raw`gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{22,}`,
  'gitlab-token': String.raw`gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,}(?:\.[\w-]+){0,2}`,
  'google-key': String.raw`AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}[\w-]`,
  'slack-token': String.raw`xox[abeoprs](?:\.xox[bp])?-[\w-]{10,}|xapp-\d-[\w-]{10,}`,
  'stripe-key': String.raw`[sr]k_(?:live|test|prod)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/]{24,}=*`,
  'npm-token': String.raw`npm_[A-Za-z\d]{30,}`,
  'pypi-token': String.raw`pypi-AgE[\w-]{40,}`,
  'huggingface-token': String.raw`hf_[A-Za-z\d]{30,}`,
  'sendgrid-key': String.raw`SG\.[\w-]{16,64}\.[\w-]{16,}`,
  'twilio-key': String.raw`SK[\da-f]{32}(?![A-Za-z\d])`,
  'shopify-token': String.raw`shp(?:at|ca|pa|ss)_[A-Za-z\d]{32,}`,
  'telegram-token': String.raw`(?:bot)?\d{8,10}:AA[\w-]{30,}`,
  'service-token': String.raw`do[opr]_v1_[\da-f]{40,}|dapi[\da-f]{32}|dckr_pat_[\w-]{20,}|lin_(?:api|oauth)_[A-Za-z\d]{30,}|(?:ntn|secret)_[A-Za-z\d]{40,}|sbp_[\da-f]{40}|sb_secret_[\w-]{20,}|hv[sb]\.[\w-]{24,}|dp\.(?:pt|st|sa)\.[\w.]{30,}|ATATT3[\w=-]{40,}|glsa_\w{30,}|sntry[su]_[\w+/=]{40,}|PMAK-[\da-f-]{50,}|figd_[\w-]{30,}|sq0(?:atp|csp)-[\w-]{20,}|ops_eyJ[\w+/=]{40,}|tskey-[a-z]{3,8}-[\w-]{20,}|AGE-SECRET-KEY-1[A-Z\d]{50,}`,
  jwt: String.raw`(?<![_-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`,
};

const KEY_HEADER = String.raw`-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----`;

const PASSWORD_NAME = String.raw`pass(?:word|wd|phrase)|(?<=[_-])(?:pass|pwd?)`;
const KEY_NAME = String.raw`secret(?:[_-]?key(?:_base)?)?|token|credentials?|(?:api|access|account|private|auth|app|license|master|signing|encryption|service|subscription|role)[_-]?key|(?<=_)auth`;

/** The end of a name, then its sign. The name may be quoted, also inside JSON text, and may have a type. */
const ASSIGNED = String.raw`\\?["'\x60]?\]?(?: ?: ?(?:string|str|&str|String))?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20}`;
const QUOTED = String.raw`\\?(?<quote>["'\x60])(?<secret>(?:(?!\\?\k<quote>)[^\r\n]){4,500})\\?\k<quote>`;
/** It takes a bracket that follows, by which a call or an index is known for code. */
const BARE = String.raw`(?<secret>(?:(?!\\[nr"])[^\s"'\x60,;&<>()[\]{}]){4,}[([{]?)`;

/** Letters with digits, or a long run of mixed case, and neither a sentence nor a path through objects. */
const RANDOM =
  /^(?=\S{8,}$)(?![A-Za-z_$][\w$]*(?:[?!]?\.[A-Za-z_$]+)+!?$)(?:(?=\D*\d)(?=[^A-Za-z]*[A-Za-z])|(?=\S{20})(?:[^A-Z]*[A-Z]){7}(?=[^a-z]*[a-z])|\d{12})/;
/** In an environment or on a command line there is no code, so anything that is no small number or switch counts. */
const LITERAL = /^(?!\d{1,5}$|\.{0,2}\/[\w./-]*\/|~\/)/;

const PREFIXES = Object.entries(PREFIXED).map(([kind, source]) => ({ kind, pattern: new RegExp(`^(?:${source})`) }));
const kindByPrefix = (token: string): string => PREFIXES.find(({ pattern }) => pattern.test(token))?.kind ?? 'secret';

const rule = (kind: Rule['kind'], source: string, flags = '', requires?: RegExp): Rule => ({
  kind,
  pattern: new RegExp(source, `dg${flags}`),
  requires,
});

/** Where two find the same text, the earlier names it. */
export const RULES: readonly Rule[] = [
  rule(
    'private-key',
    String.raw`${KEY_HEADER}(?<secret>(?:(?!-----)[^]){16,16000})-----END`,
    '',
    /(?=[A-Za-z+/]{0,60}\d|MII)[A-Za-z\d+/]{16}|[A-Za-z\d+/]{40}/,
  ),
  // A key whose end was cut off.
  rule('private-key', String.raw`${KEY_HEADER}(?<secret>(?:(?:\\[rn]|[^A-Za-z]){1,16}[A-Za-z\d+/=]{20,}){1,300})`),
  // One pattern for all, since looking behind at every character is most of the cost.
  rule(kindByPrefix, `${START}(?:${Object.values(PREFIXED).join('|')})`),
  rule(
    'webhook',
    String.raw`(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks)/(?<secret>[\w/-]{20,})`,
  ),
  rule('password', String.raw`://[^\s:/?#@"']{0,100}:(?<secret>[^\s/?#"']{1,200})@[\w[]`),
  rule('password', String.raw`\bcurl\b[^\n]{0,200}? (?:-u|--user)[ =]?["']?[^\s:"']{1,100}:(?<secret>[^\s"']{3,})`),
  rule(
    'authorization',
    String.raw`authorization${ASSIGNED}\\?["'\x60]?(?:bearer|basic|token|bot|api-?key|key|negotiate) (?<secret>[\w.~+/=:-]{6,})`,
    'i',
    /[\dA-Z=]|.{20}/,
  ),
  rule('authorization', String.raw`authorization${ASSIGNED}\\?["'\x60]?${BARE}`, 'i', RANDOM),
  rule('authorization', String.raw`\bBearer (?<secret>[\w.~+/=-]{16,})`, '', RANDOM),
  rule('cookie', String.raw`\b(?:set-)?cookie\\?["']?: ?\\?["']?(?<secret>[\w.-]{1,60}=[^\r\n"'\\]{8,})`, 'i', /\d/),
  rule(
    'password',
    `(?:${PASSWORD_NAME})${ASSIGNED}${QUOTED}`,
    'i',
    /^(?!.*pass ?word(?![\w!]))(?:\S+$|.*\d|[a-z ]{20,}$)/i,
  ),
  rule('password', `(?:PASS(?:WORD|WD|PHRASE)|_PASS|_PWD?|--password)=${BARE}`, '', LITERAL),
  rule(
    'password',
    `(?:${PASSWORD_NAME})${ASSIGNED}${BARE}`,
    'i',
    /^(?![\w$]+(?:\.[A-Za-z_$]+)+$)(?=.*[A-Za-z]).{0,200}[\d!@#%^*](?<=.{6})/,
  ),
  rule('password', `--password +${BARE}`, '', RANDOM),
  rule('secret', `(?:${KEY_NAME})${ASSIGNED}${QUOTED}`, 'i', RANDOM),
  rule('secret', `(?:${KEY_NAME})${ASSIGNED}${BARE}`, 'i', RANDOM),
  rule(
    'secret',
    String.raw`(?:SECRET|TOKEN|(?:API|ACCESS|SECRET|PRIVATE)_?KEY)=["']?${BARE}`,
    '',
    /^(?!\d{1,5}$|\.{0,2}\/[\w./-]*\/|~\/).{8}/,
  ),
  rule('secret', String.raw`(?<!PUBLIC|CACHE|STORAGE|SORT|PRIMARY|PARTITION)_KEY=["']?${BARE}`, '', RANDOM),
  rule('secret', `--(?:token|api-key|secret|client-secret) +${BARE}`, '', RANDOM),
  rule('secret', String.raw`[?&](?:sig|signature|X-Amz-Signature|key)=(?<secret>[\w%+/=.-]{20,})`, 'i', RANDOM),
];

/** A value that only stands for a secret: a call, a variable, a blank to fill in, a mask, or a word of the language. */
export const STAND_IN =
  /^(?:\S*[([{]$|\$[{(A-Za-z_][\w{}():-]*$|\$[{(]|%\w+%$|\{\{|\{\w*\}$|<.*>$|\[redacted|(?:[a-z-]{2,12}[_-])?(?:[*x•.]){3,}$|your[_ -]|(?:process|import\.meta)\.env|os\.(?:environ|getenv)|(?:true|false|null|none|undefined|string|pass|password|secret|token|required|redacted)$)/i;

/** The bytes of a picture, in which any short pattern turns up by chance. */
export const ENCODED_DATA = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{600,}/g;

export const HOME_FOLDER =
  /(?<![\w.~-])(?:\/(?:home|Users)\/[\w.-]{1,64}|[A-Za-z]:(?:\\{1,2}|\/)Users(?:\\{1,2}|\/)[\w.-]{1,64}|\/root(?![\w.-]))/g;
