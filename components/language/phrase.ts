/** Text with `{name}` placeholders, or one such text for each plural category of `{count}`. */
export type Phrase = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);
