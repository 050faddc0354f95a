/** What an exported page knows of its site. Paths start at its top. app/export/site.py writes this. */
interface Site {
  /** The way from this page to the top. */
  top: string;
  bokeh: string;
  description: string;
  index: string;
  python: Record<string, string>;
  pythonBytes: number;
  /** The course's first page, if that is not the one at the top. */
  home: string | null;
  sets: Record<string, string>;
  set: string | null;
  /** Each page's address from this one, by its path on the server. */
  addresses: Record<string, string>;
}

/** What was computed at export for one page. app/export/results.py writes this. */
interface Index {
  /** The settings of each query that the lesson links to. */
  links: Record<string, Values>;
  /** For each key of a link: the changes that it makes with a number, or with each word, or the pattern of its text. */
  forms: Record<string, { number?: Values; words?: Record<string, Values>; pattern?: string }>;
  results: { name: string; values: Values; result?: any; file?: string }[];
}

/** Written before the service worker's script. */
declare const SITE: { version: string; files: string[] };
