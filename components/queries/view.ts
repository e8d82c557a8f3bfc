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
  /** Paths under this folder are shown relative to it. */
  readonly cwd?: string;
}

/** What one element's own attributes say. */
export interface Overrides {
  readonly fold?: string | null;
  readonly hide?: string | null;
  readonly show?: string | null;
  readonly remoteMedia?: boolean;
  readonly cwd?: string | null;
}

export const DEFAULT_VIEW: View = { fold: 'header', foldChangedAt: 0, hidden: [], remoteMedia: false };

export const asFold = (value: unknown): Fold | undefined => FOLDS.find((fold) => fold === value);

export const kindsIn = (list: unknown): Kind[] => {
  const names = typeof list === 'string' ? list.split(/\s+/) : [];
  return KINDS.filter((kind) => names.includes(kind));
};

/** The nearest mention wins, kind by kind; on one element `hide` wins. */
export function override(inherited: View, own: Overrides, foldChangedAt: number): View {
  if (!(own.fold || own.hide || own.show || own.remoteMedia || own.cwd || foldChangedAt)) return inherited;
  const hide = kindsIn(own.hide);
  const show = kindsIn(own.show);
  return {
    fold: asFold(own.fold) ?? inherited.fold,
    foldChangedAt: Math.max(foldChangedAt, inherited.foldChangedAt),
    hidden: KINDS.filter((kind) => hide.includes(kind) || (inherited.hidden.includes(kind) && !show.includes(kind))),
    remoteMedia: own.remoteMedia === true || inherited.remoteMedia,
    cwd: own.cwd || inherited.cwd,
  };
}

export const isSameView = (a: View, b: View): boolean =>
  a === b ||
  (a.fold === b.fold &&
    a.foldChangedAt === b.foldChangedAt &&
    a.remoteMedia === b.remoteMedia &&
    a.cwd === b.cwd &&
    a.hidden.join() === b.hidden.join());

/** An element's `hide` and `show`, changed so that one kind is shown or hidden. */
export function withKind(own: Overrides, kind: Kind, shown: boolean): { hide: string; show: string } {
  const others = (list: unknown): Kind[] => kindsIn(list).filter((other) => other !== kind);
  return {
    hide: [...others(own.hide), ...(shown ? [] : [kind])].join(' '),
    show: (shown ? kindsIn(own.show) : others(own.show)).join(' '),
  };
}
