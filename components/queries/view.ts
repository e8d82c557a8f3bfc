export const FOLDS = ['line', 'header', 'full'] as const;
export const KINDS = ['thinking', 'subagent-prompt', 'subagent-activity', 'notices'] as const;

export type Fold = (typeof FOLDS)[number];
export type Kind = (typeof KINDS)[number];

/** The settings in force at one element. */
export interface View {
  readonly fold: Fold;
  /** When a `fold` at or above this element last changed. Choices made before that are void. */
  readonly foldChangedAt: number;
  readonly hidden: readonly Kind[];
  readonly remoteMedia: boolean;
  /** Paths are buttons that ask the app to open them. */
  readonly pathLinks: boolean;
  /** Approvals offer no buttons. */
  readonly readOnly: boolean;
  /** Rows and messages show their time. */
  readonly times: boolean;
  /** Something shows the changes, so a turn's changed files offer to review them. */
  readonly reviewable: boolean;
  /** Paths under this folder are shown relative to it. */
  readonly cwd?: string;
}

/** What one element's own attributes say. */
export interface Overrides {
  readonly fold?: string | null;
  readonly hide?: string | null;
  readonly show?: string | null;
  readonly remoteMedia?: boolean;
  readonly pathLinks?: boolean;
  readonly readOnly?: boolean;
  readonly times?: boolean;
  readonly reviewable?: boolean;
  readonly cwd?: string | null;
}

/** Once an element turns one of these on, it is on for all that the element holds. */
const SWITCHES = ['remoteMedia', 'pathLinks', 'readOnly', 'times', 'reviewable'] as const;

export const DEFAULT_VIEW: View = {
  fold: 'header',
  foldChangedAt: 0,
  hidden: [],
  remoteMedia: false,
  pathLinks: false,
  readOnly: false,
  times: false,
  reviewable: false,
};

export const asFold = (value: unknown): Fold | undefined => FOLDS.find((fold) => fold === value);

export const kindsIn = (list: unknown): Kind[] => {
  const names = typeof list === 'string' ? list.split(/\s+/) : [];
  return KINDS.filter((kind) => names.includes(kind));
};

/** The nearest mention wins, kind by kind; on one element `hide` wins. */
export function override(inherited: View, own: Overrides, foldChangedAt: number): View {
  const turnedOn = SWITCHES.filter((name) => own[name] === true);
  if (!(own.fold || own.hide || own.show || own.cwd || turnedOn.length || foldChangedAt)) return inherited;
  const hide = kindsIn(own.hide);
  const show = kindsIn(own.show);
  return {
    ...inherited,
    ...Object.fromEntries(turnedOn.map((name) => [name, true])),
    fold: asFold(own.fold) ?? inherited.fold,
    foldChangedAt: Math.max(foldChangedAt, inherited.foldChangedAt),
    hidden: KINDS.filter((kind) => hide.includes(kind) || (inherited.hidden.includes(kind) && !show.includes(kind))),
    cwd: own.cwd || inherited.cwd,
  };
}

export const isSameView = (a: View, b: View): boolean =>
  a === b ||
  (a.fold === b.fold &&
    a.foldChangedAt === b.foldChangedAt &&
    SWITCHES.every((name) => a[name] === b[name]) &&
    a.cwd === b.cwd &&
    a.hidden.join() === b.hidden.join());

/** An element's `hide` and `show`, changed so that some kinds are shown or hidden whatever the view `around` it says. */
export function withKinds(
  own: Overrides,
  kinds: readonly Kind[],
  shown: boolean,
  around = DEFAULT_VIEW,
): { hide: string; show: string } {
  const others = (list: unknown): Kind[] => kindsIn(list).filter((other) => !kinds.includes(other));
  const hiddenAround = kinds.filter((kind) => around.hidden.includes(kind));
  return {
    hide: [...others(own.hide), ...(shown ? [] : kinds)].join(' '),
    show: (shown ? [...new Set([...kindsIn(own.show), ...hiddenAround])] : others(own.show)).join(' '),
  };
}
