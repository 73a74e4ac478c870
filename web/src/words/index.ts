import { en } from "./en";
import { zh } from "./zh";

/** The first of the browser's languages that the page has. */
export const language = navigator.languages
  .find((tag) => /^(en|zh)\b/i.test(tag))
  ?.toLowerCase()
  .startsWith("zh")
  ? "zh"
  : "en";

export const t = { en, zh }[language];
