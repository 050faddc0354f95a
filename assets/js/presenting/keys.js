// The keys of a keyboard or a clicker, while presenting.

const TYPING = "textarea, select, input[type=text], input[type=search]";
const TAKES_ARROWS = `${TYPING}, input[type=range], input[type=radio], [role=slider], .scrolls, #scene-list *`;
const TAKES_SPACE = `${TYPING}, button, summary, input[type=checkbox], input[type=radio]`;

/** Each key's command, and the focused controls that the key belongs to instead. @type {Record<string, [string, string?]>} */
const KEYS = {
  pagedown: ["next"],
  pageup: ["back"],
  arrowright: ["next", TAKES_ARROWS],
  arrowdown: ["next", TAKES_ARROWS],
  arrowleft: ["back", TAKES_ARROWS],
  arrowup: ["back", TAKES_ARROWS],
  " ": ["next", TAKES_SPACE],
  f5: ["fullscreen"],
  b: ["blank", TYPING],
  ".": ["blank", TYPING],
  d: ["pen", TYPING],
  e: ["erase", TYPING],
  l: ["list", TYPING],
  r: ["roomPanel", TYPING],
  f: ["loose", TYPING],
  p: ["end", TYPING],
  escape: ["escape", "dialog, dialog *"],
};

/** @param {KeyboardEvent} event @returns {string | undefined} */
export function commandOf({ key, target, ctrlKey, metaKey, altKey }) {
  const [command, owners] = KEYS[key.toLowerCase()] ?? [];
  const isOwned = owners && target instanceof Element && target.matches(owners) && target.checkVisibility();
  return ctrlKey || metaKey || altKey || isOwned ? undefined : command;
}
