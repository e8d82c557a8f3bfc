export type Wording = (english: string, chinese: string) => string;

export const wordingFor =
  (isChinese: boolean): Wording =>
  (english, chinese) =>
    isChinese ? chinese : english;

/** Like a real model, the scripted one answers in the language that it is asked in. */
export const inLanguageOf = (text: string): Wording => wordingFor(/\p{Script=Han}/u.test(text));
