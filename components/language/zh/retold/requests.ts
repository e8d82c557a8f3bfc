import { retellWhole, type Sentence } from './sentences.js';

const OPTIONS: readonly Sentence[] = [
  ['Allow until this session ends', '本次会话内都允许'],
  ['Allow for this turn', '本轮允许'],
  ['Deny and stop the turn', '拒绝并停止本轮'],
  [/^Always allow commands that start with ([^]*)/, '始终允许以 $1 开头的命令'],
  [/^Always allow connections to ([^]*)/, '始终允许连接 $1'],
  [/^Always deny connections to ([^]*)/, '始终拒绝连接 $1'],
  // The stock labels of agents that name their own options.
  [/^Allow$/, '允许'],
  [/^Allow once$/i, '允许一次'],
  [/^Allow for this session$/i, '本次会话内都允许'],
  [/^(?:Always allow|Allow always)$/i, '始终允许'],
  [/^(?:Reject|Deny)$/, '拒绝'],
  [/^Always (?:reject|deny)$/i, '始终拒绝'],
];

const REACH = new Map([
  ['for the rest of this session', '在本次会话余下的时间里'],
  ['until Claude Code exits', '在 Claude Code 退出之前'],
  ['in this project from now on, for you only', '今后在此项目中，仅对你'],
  ['in this project from now on, for everyone who shares its settings', '今后在此项目中，对共用其设置的所有人'],
  ['in all your projects from now on', '今后在你的所有项目中'],
]);
const VERBS = new Map([
  ['allow', '允许'],
  ['deny', '拒绝'],
  ['ask before', '先询问再执行'],
]);
const VERB = [...VERBS.keys()].join('|');

const verbOf = (english: string): string => VERBS.get(english.toLowerCase()) ?? english;

/** An "and" inside a rule's brackets is the rule's own. */
const callsOf = (calls: string): string =>
  calls
    .split(/(?<=\)|every use of \S+) and (?=every use of |[\w-]+\()/)
    .map((call) => call.replace(/^every use of (\S+)$/, '$1 的所有调用'))
    .join('、');

const foldersOf = (folders: string): string => folders.split(/ and (?=[/~]|\w:\\)/).join('、');

const CHANGES: readonly Sentence[] = [
  ['Go back to asking before each change', '恢复为每次更改前都询问'],
  ['Accept all file edits without asking', '不经询问接受所有文件编辑'],
  ['Run every tool without asking', '不经询问运行所有工具'],
  ['Only plan, and change nothing', '只做计划，不做任何更改'],
  ['Refuse, without asking, whatever no rule allows', '不经询问拒绝规则未允许的一切操作'],
  ['Let a classifier approve calls in your place', '由分类器代你批准调用'],
  [/^Switch to the mode (".*")/, '切换到 $1 模式'],
  [/^(Allow|Deny|Ask before) ([^]*)/, (verb, calls) => `${verbOf(verb)} ${callsOf(calls)}`],
  [
    new RegExp(`^Replace all ("\\w+") rules with ones that (${VERB}) ([^]*)`),
    (kind, verb, calls) => `把所有 ${kind} 规则替换为：${verbOf(verb)} ${callsOf(calls)}`,
  ],
  [
    new RegExp(`^Remove the rules that (${VERB}) ([^]*)`),
    (verb, calls) => `移除这些规则：${verbOf(verb)} ${callsOf(calls)}`,
  ],
  [/^Give access to ([^]*)/, (folders) => `允许访问 ${foldersOf(folders)}`],
  [/^Take away access to ([^]*)/, (folders) => `不再允许访问 ${foldersOf(folders)}`],
  [/^Apply (\{[^]*)/, '应用 $1'],
];

/** What `describeSuggestions` writes: a change, and then how far it reaches. One sentence must not take the next one's reach. */
const SUGGESTIONS: readonly Sentence[] = [
  [
    new RegExp(`^((?:(?!\\. [A-Z])[^])*?) (${[...REACH.keys()].join('|')})\\.(?= |$)`),
    (change, reach) => `${REACH.get(reach)}，${retellWhole(change, CHANGES)}。`,
  ],
];

export const retellOption = (label: string): string => retellWhole(label, OPTIONS);

export const retellRule = (rule: string): string => retellWhole(rule, SUGGESTIONS);
