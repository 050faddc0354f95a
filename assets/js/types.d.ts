/** What Python sends. app/framework/update.py and settings.py say what each field means. */

declare const Bokeh: any;

type Values = Record<string, any>;
type Columns = Record<string, any[]>;
type Cell = string | Node | [text: string, className: string];

interface Field {
  default: any;
  bounds: [number, number] | null;
  step: number | null;
  whole: boolean;
  linked: boolean;
}

interface Listing {
  head: string[];
  names: string[];
  classes: Record<number, string>;
  places: number | null;
}

interface Frames {
  values: number[];
  updates: Update[];
  start: number;
  /** The one that shows. The browser adds this. */
  index?: number;
}

interface Update {
  details?: any;
  sources?: Record<string, Columns>;
  models?: Record<string, Values>;
  ticks?: Record<string, [number, string][]>;
  cursors?: Record<string, number>;
  text?: Record<string, string>;
  cases?: Record<string, string>;
  tables?: Record<string, { head: Cell[]; rows: Cell[][] }>;
  listings?: Record<string, Listing>;
  listed?: Record<string, { values: (number | null)[][]; rows: number[] | null }>;
  frames?: Record<string, Frames>;
}

interface Description {
  name: string;
  fields: Record<string, Field>;
  outputs: Record<string, { fields: string[]; slow: boolean }>;
  figures: Record<string, object>;
  [more: string]: any;
}

/** What takes requests to Python and brings the replies back: a socket, a Panel component's channel, or a worker. */
interface Carrier {
  /** Begin, and from then on report each reply and each change of status. */
  open(listener: { reply(reply: Values): void; status(status: Status): void; isWaiting(): boolean }): void;
  send(request: Values, bytes?: Uint8Array): void;
}

/** What a page starts from: with a server, or in an export. */
interface Opening {
  description: Description;
  visit: { settings: Values; updates: Record<string, Update>; notes: string[]; sharedAt: string | null };
  carrier: Carrier;
  /** The address of a picture of the link. */
  onPage?: (page: import("./page.js").Page) => void;
  qrCode(link: string): Promise<string>;
}

type Status = "connecting" | "online" | "offline" | "busy";
