// Progress is in localStorage, unless a page around this one lends a storage. A SCORM package's launcher lends one for
// each attempt, so that two learners on one computer never share answers.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem"> & {keys: () => string[]}} QuizStorage */

/** @type {QuizStorage} */
export const browserStorage = {
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, text) => localStorage.setItem(key, text),
  removeItem: (key) => localStorage.removeItem(key),
  keys: () => Object.keys(localStorage),
};

/** To this page and all the frames in it. @param {QuizStorage} lentQuizStorage */
export function lendStorage(lentQuizStorage) {
  Object.assign(window, { lentQuizStorage });
}

/** @param {Window & {lentQuizStorage?: QuizStorage}} view @returns {QuizStorage | null} */
export const lentStorage = (view = window) => view.lentQuizStorage ?? (view.frameElement && lentStorage(view.parent));

export const storage = () => lentStorage() ?? browserStorage;
