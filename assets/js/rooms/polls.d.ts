type PollKind = "choice" | "number" | "task" | "guess" | "samples";
type Phase = "open" | "closed" | "shown";

/** What the lecturer's browser keeps of a poll, so that its steps and its counts outlast the page. */
interface PollRecord {
  /** "scene/ID" or "question/ID". */
  id: string;
  kind: PollKind;
  title: string;
  round: number;
  phase: Phase;
  /** Its answers show as they come. */
  isLive: boolean;
  choices?: { key: string; text: string }[];
  right?: string | null;
  /** The settings that a task moves, or the one that is guessed. An answer lists their values. */
  fields?: string[];
  /** A number question's one draw. */
  given?: Values;
}

/** A round's sound answers, by member. */
interface Round {
  round: number;
  answers: Map<string, any>;
}

/** A poll on the projector. */
interface PollDisplay {
  /** `rounds` holds the latest round, after the first if that is another. It is empty while the answers are hidden. */
  draw(rounds: Round[]): void;
  remove(): void;
}

interface DisplayContext {
  page: import("../page.js").Page;
  scene: Scene;
  /** The quiz's card, if the scene is a question. */
  card: any;
  record: PollRecord;
  isRevealed: boolean;
  /** An empty element under the question. */
  holder: HTMLElement;
  keep(changes: Partial<PollRecord>): void;
  redraw(): void;
}

/** A chapter's figures as the lecturer has them. Numbers are as on the wire. */
interface RoomView {
  page: string;
  stage: string;
  settings: Values;
}

/** What the lecturer's browser publishes. A phone takes words only from the server, by the id in `poll`. */
interface LectureState extends RoomState {
  /** The id of the poll that the plan has next. */
  next?: string | null;
  isRevealed?: boolean;
  given?: Values;
  view?: RoomView | null;
  isLoose?: boolean;
}

/** What app/course/polls.py sends a phone while a question is asked. */
interface PollPrompt {
  kind: PollKind | null;
  question: string;
  choices?: { key: string; html: string }[];
  within?: number;
  task?: { move: string; html: string; figure: object; posed: Values };
  guess?: string;
  hide?: string[];
  beyond?: "left" | "right";
}

/** Where a phone stands in a poll. `value` is its answer in this round, or null. */
interface Standing {
  value: any;
  isOpen: boolean;
  isRevealed: boolean;
  right?: string | null;
}

/** What a phone's page tells the frame that holds a chapter's figures. */
interface FramedView extends Standing {
  view: RoomView;
  prompt: PollPrompt | null;
  isLoose: boolean;
  answer(value: any): void;
}
