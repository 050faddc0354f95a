/** What app/course/scenes.py sends. The keys from `settings` on are there only on the scene's own page. */
interface Scene {
  /** Null for a quiz question that is presented outside the plan. */
  id: string | null;
  title: string;
  chapter: string;
  path: string;
  stage: string;
  queries: Record<string, string>;
  settings?: Record<string, Values>;
  question?: string;
  answer?: string;
  hide?: string[];
  beyond?: "left" | "right";
  proof?: string;
  /** What a live room is asked. */
  kind?: PollKind | null;
  choices?: PollPrompt["choices"];
  right?: string | null;
  guess?: string;
}

/** A place in a lecture. There is no scene at the step "end", nor with no step, when a stage is presented by itself. */
interface Position {
  scene: Scene | null;
  step: string | null;
}

interface Window {
  /** The keys that were pressed while a presented page was loading. See arriving.js. */
  earlyKeys?: KeyboardEvent[];
}
