export interface Messages {
  [key: string]: string | Messages;
}

/** The keys of the English messages, each with any text. A missing or extra key fails the type check. */
export type Translation<English> = {
  [Key in keyof English]: English[Key] extends string ? string : Translation<English[Key]>;
};
