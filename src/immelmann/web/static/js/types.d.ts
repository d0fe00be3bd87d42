// These are the shapes that the server sends, as docs/api.md describes them. Each game's types.d.ts adds its own keys.

type Cell = [number, number];
type Point = [number, number];
type Side = "allied" | "german";
type Gun = "front" | "rear" | "deck" | "wing";
type Refusal = { rule: string; message: string };
type Position = { at: Cell; facing: string; altitude: number; speed: number; nose?: string };
type Leg = { step: string; cost: number; at: Cell; facing: string };
type Ratings = Record<string, number> & { schedule: string; guns: string; profile?: number[] };

interface Aircraft extends Position {
  name: string;
  full_name?: string;
  pilot?: string | null;
  type: string;
  shape: string;
  nation: string;
  side: Side;
  status: string;
  hits: number;
  kills: number;
  guns: Gun[];
  card: Ratings;
  ratings: Ratings;
  origins: Record<string, string>;
  ammo?: Record<Gun, number>;
  jammed?: Gun[];
  hand?: string[];
  sealed?: Sealed;
  fate?: string | null;
  piece?: string | null;
}

/** A small pad shows these. `damage` runs from 0 to 1, and `left` is missing where it is a secret. */
type Gauges = { hits: string; damage: number; guns: { left?: number; full: number; jammed: boolean }[] };

type Fate = "flying" | "home" | "prisoner" | "dead";
type ReportLine = {
  kills: string[];
  observer_kills: string[];
  fate: Fate;
  wounded: boolean;
  observer_fate: Fate | null;
  observer_wounded: boolean;
  downed_by: string | null;
  credited_for: string;
  rolls: { rule: string; text: string }[];
};
type CrewReport = Record<string, ReportLine>;

type Clock = { seconds_left: number | null; running: boolean; held: boolean; overtime: string | null };

type Sealed = Position & { order: string; path: Leg[] };

interface GameEvent {
  kind: string;
  turn: number;
  rule: string;
  text: string;
  aircraft: string | null;
  // biome-ignore lint/suspicious/noExplicitAny: each kind of event has data of its own
  data: Record<string, any>;
  seen_by: string[] | null;
}

type Scenario = {
  title: string;
  briefing: string;
  rules: string;
  first: Side;
  missions?: { side: Side | "both" }[];
  variants: (string | HouseRule)[];
  aircraft: { id: string; side: Side; name: string }[];
};
type BoardSize = {
  grid: string;
  box?: number[] | null;
  over?: Side | "front";
  columns: number;
  rows: number;
  trenches?: Record<Side, number>;
  targets?: Record<string, Cell>;
  rose?: string;
};
type Mission = {
  side: string;
  kind: string;
  at: Cell;
  radius: number;
  lowest: number;
  highest: number;
  rule: string;
  targets?: Record<string, Cell>;
  prompt?: string;
  label?: string;
  area?: Cell[];
  marked?: Cell[];
};
type Outcome = {
  winner: Side | null;
  points: Record<Side, number>;
  reason: string;
  grade: "draw" | "marginal" | "decisive";
  explanation: string;
};
type Opening = { scenario: Scenario; aircraft: Record<string, Aircraft>; board: BoardSize };

interface Sequence {
  phase: string;
  asked?: string[];
  quarries: Record<string, string>;
}

/** A spectator is shown only `days` and `due`. */
type Correspondence = {
  days: number;
  due: Record<string, number>;
  offered?: { name: string; subject: string; title: string; summary: string }[];
  standing_orders?: string[];
  seen?: number;
};
interface View extends Opening {
  version: number;
  units: string;
  page: { panel: string; hide_screen: boolean; allows_undo: boolean; actions: string[]; report?: CrewReport | null };
  charts: Record<string, { columns: string[]; marks: Record<string, string> }>;
  viewer: string[];
  turn: number;
  missions: Mission[];
  start: Record<string, Position & { hits: number; status?: string }>;
  last_turn: number;
  hits_a_box?: number;
  clocks?: Record<string, Clock>;
  pilot_points: Record<string, number>;
  sequence: Sequence;
  waiting: Record<string, string>;
  decisions: Record<string, { id: string; kind: string; submitted: boolean }>;
  can_undo: string[];
  /** This is the id of the career whose sortie the game is, if it is one. */
  career?: string;
  correspondence?: Correspondence;
  log: GameEvent[];
  points: Record<Side, number>;
  score_sheet: { side: Side; reason: string; points: number; rule: string; pilot: string | null }[];
  outcome: Outcome | null;
  margin: number;
  terms: string[];
  to_win: Record<Side, number>;
  seed_hash: string;
  seed: string | null;
}

interface Shot {
  firer: string;
  target: string;
  gun: Gun;
  range: number;
  column: string;
  modifier: number;
  modifiers: { name: string; value: number; rule: string }[];
  extra_hits?: { name: string; value: number; rule: string }[];
  odds: number[];
  expected: number;
  jam: number;
  /** This is the chance of sighting the target, if that still needs a die. The odds suppose that it succeeds. */
  sighting?: number;
}

interface Preview extends Position, PathNotes {
  order: string;
  status: string;
  path: Leg[];
  risk: number;
  only_exit_next: boolean;
  shots: Shot[];
  exposed_to: Shot[];
  pitch?: number;
}

type Control = {
  speed: number;
  notch: number;
  altitude: number;
  opening: string;
  steps?: number;
  straight?: boolean;
  refusal?: Refusal;
  mp: number;
  dive_hexes: number;
  risk: number;
};
type Reach = { at: Cell; hits: number; harm: number; progress?: number; keeps_formation?: boolean };
/** This is the enemy's best reply to one move. `guess` says why it is not certain, or why `hits` is not known. */
type Danger = { hits: number | null; by: string | null; guess: string | null; path?: Leg[] | null };
type DangerMap = { hexes: { at: Cell; hits: number; by: string | null }[]; guess: string | null };
type Suggestion = { idea: string; name: string; preview: Preview; danger: Danger };
type Steering = PathNotes & {
  order: string;
  back: string;
  /** This says why the last step may not be taken back, if it may not. */
  no_back?: { refusal: Refusal };
  path: Leg[];
  mp_left: number;
  finished: boolean;
  next: Record<string, { order?: string; refusal?: Refusal }>;
};

// The page keeps the rest of these types for itself.

/** This is an aircraft at one moment of the log. */
type AircraftState = Position & {
  status: string;
  hits: number;
  smoke?: boolean;
  piece?: string | null;
  trails: Cell[][];
};
type Snapshot = Record<string, AircraftState>;

type Variant = {
  name: string;
  title: string;
  summary: string;
  credit: string;
  needs: string[];
  includes: string[];
  clashes: Record<string, string>;
};
type RuleSystem = {
  name: string;
  title: string;
  note: string;
  variants: Variant[];
  examples: CheckedRule[];
  scenarios: (Opening & { name: string })[];
};
type NewSeat = { aircraft: string[]; player: string; name?: string };
type NewGame = {
  scenario: string | Draft;
  variants: (string | HouseRule)[];
  without?: string[];
  seats: NewSeat[];
  charts?: Record<string, string>;
  deadline_days?: number;
};
/** A row has a name, its values, and a mark for the origin of each value. */
type ChartRow = [string, string[], string];
type ShownChart = {
  ours: Record<string, string[]>;
  takes_new_rows: boolean;
  name: string;
  title: string;
  rule: string;
  key: string;
  columns: string[];
  rows: ChartRow[];
  csv: string;
};
/** These are the cells of one chart that are typed and not yet in use, by row and then by column. */
type TypedCells = Map<string, Map<string, string>>;
type TypedRowOutcome = {
  row: string;
  taken: string[];
  problems: Record<string, string>;
  warnings: string[];
  added: string | null;
};
type DraftAircraft = {
  id: string;
  type: string;
  side: Side;
  at: Cell;
  facing: string;
  altitude?: number;
  name?: string;
  target?: string;
  ratings?: Record<string, unknown>;
};
type DraftMission = { kind: string; side: string; at?: Cell };
type Draft = {
  rules: string;
  title?: string;
  briefing?: string;
  uneven?: boolean;
  margin?: number;
  difficulty?: number;
  aircraft: DraftAircraft[];
  missions?: DraftMission[];
  variants?: (string | HouseRule)[];
  box?: number[];
};
type EditorFields = Record<string, { choices?: string[]; usual: string | number | null }>;
type EditorForm = { scenario: EditorFields; aircraft: EditorFields; missions: [string, EditorFields][] };
type Created = { id: string; host: string; tokens: string[]; invites: string[] };
type SeatsAndChat = {
  seats: { aircraft: string[]; bot: string | null; name: string; open: boolean }[];
  chat: { number: number; text: string; name: string | null; side: Side | null }[];
};
type AdvisedMove = Pick<Preview, "order" | "at" | "facing" | "altitude" | "path"> & { why: string; advice: string };
type CostlyMove = {
  aircraft: string;
  turn: number;
  cost: number;
  public_events: number;
  played: AdvisedMove;
  better: AdvisedMove;
};
type Seat = { token: string; aircraft: string[] };
type ListedSeat = { aircraft: string[]; side: Side; bot: string | null; name: string };
type Standing = {
  title: string;
  turn: number;
  waiting: Record<string, string>;
  outcome: string | null;
  winner: Side | null;
  grade: string | null;
  seats: ListedSeat[];
  /** This names the game. A standing that an earlier page kept lacks it, and `in_career`. */
  rules?: string;
  /** This says whether the game is a sortie of a career. */
  in_career?: boolean;
  started?: number;
  damaged?: string;
};
type LoggedGame = SavedGame & { standing: Standing };
type LogbookLine = {
  game: LoggedGame;
  title: string;
  opponent: string;
  /** This names the row of the player's record in which the game counts, if he flew for one side. */
  against?: string;
  state: "won" | "lost" | "drawn" | "over" | "damaged" | "your move" | "waiting";
  words: string;
  unaided: boolean;
};
type QuickType = Aircraft & { ratings: { label: string; words: string; share: number }[] };
type SavedGame = {
  id: string;
  host?: string;
  seats: Seat[];
  invites?: Record<string, string>;
  request?: NewGame;
  coaching: boolean;
  unseen?: boolean;
  houseRulesShown?: boolean;
  /** This is how the game stood when the server was last asked. It is `gone` if the server no longer had it. */
  standing?: Standing;
  gone?: boolean;
  /** This says whether any aid has been shown. It is missing where that is not known. */
  aided?: boolean;
  /** This names the lesson, if the game is an attempt at one. */
  lesson?: string;
  /** This is the id of the career whose sortie the game is, if it is one. */
  career?: string;
  /** This says that the game is one of the club's, which keeps its result. */
  club?: boolean;
  /** In a game by correspondence, this counts the public events that this browser has shown. */
  seen?: number;
};

/** This is all that a panel of orders may use. */
interface PanelContext {
  view: View;
  board: Board;
  // biome-ignore lint/suspicious/noExplicitAny: each question has an answer of its own
  ask(question: string, terms?: Record<string, string | number>): Promise<any>;
  play(order: string): void;
  /** This is the order so far, if this decision has been worked on before. */
  pending?: string;
  /** Tell the server the order so far, in case the clock runs out. */
  draft(order: string, finished?: boolean): void;
  /** Send an action about this decision. If it is refused there is no answer, and the panel is made afresh. */
  act(action: object): Promise<View | undefined>;
}
type Panel = {
  element: HTMLElement;
  onKey?(key: string): boolean;
  close?(): void;
  take?(order: string): void;
  /** Return whether a newer view of the same decision calls for a new panel. */
  isStale?(next: View): boolean;
};
type MakePanel<Answer> = (context: PanelContext, id: string, answer: Answer[]) => Panel;
/** The page first asks the server this `question`, and gives its answer to `make`. */
type PanelKind = {
  question?: "controls" | "choices";
  title: string | ((view: View, id: string) => string);
  make: MakePanel<never>;
};

/** These are a game's words for the move panel. `notch` is the distance from one position of the stick to the next. */
type MoveWords = {
  steps: Record<string, string>;
  example: string;
  notch: number;
  stops: { dive: string; climb: string };
  points(points: number): string;
  throttle(control: Control, aircraft: Aircraft): Words;
};
/** A game fits the move panel to its own moves with these. */
type MoveOptions = {
  words: MoveWords;
  above: Children;
  confirm?: string;
  /** Return other words for the button that confirms this move, if it needs them. */
  confirmWords?(preview: Preview): string | undefined;
  /** This describes a move that gives no shot and draws no fire. */
  uneventful?: string;
  start?: string;
  /** The move opens at the allowed setting nearest to this, rather than at the present speed and height. */
  opensAt?: { speed: number; notch: number };
  ready?: Promise<void>;
  firstTip?: string;
  maneuverButtons?: "prepend" | "append";
  isSlow?(setting: Control): boolean;
  /** Draw any guides for the path on the board, and return notes about it. */
  annotate?(drawn: Preview | Steering | undefined): Words;
  extras?(preview: Preview, take: (order: string) => void): Child[];
  /** This is for a move in which a step, once steered, cannot be taken back. */
  binding?: {
    /** Return whether any of the path has been flown. Each control's `opening` then holds that part. */
    begun(): boolean;
    /** Fly the order that a step leads to. Return the controls that are then left, or nothing if it failed. */
    fly(order: string): Promise<Control[] | undefined>;
  };
};

/** These are sentences, of which the falsy ones are left out. */
type Words = (string | false | 0 | null | undefined)[];
type Child = Node | string | number | false | null | undefined;
type Children = (Child | Child[])[];
// biome-ignore lint/suspicious/noExplicitAny: each listener has an event of its own
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>;
type Board = import("./board/board.js").Board;

/** This is all that a game's own scripts may change. system.js has the defaults. */
interface GamePage {
  // A game's words.js sets these.
  heights: { unit: string; metres: number; margin: number; ticks: number[] };
  ratings?: Record<string, string>; // A pad shows these ratings, under these titles.
  secrets: string;
  tips: Record<string, string>;
  noUndo: string;
  sealsOrders: boolean; // Sealed orders take effect together, so everyone at a shared screen may watch them.
  logTellsAll: boolean; // positions.js knows every kind of event that moves or damages an aircraft.
  timedKinds?: string[];
  rulePage?(rule: string): string;
  rank?(kills: number, scenario: Scenario): string | false;
  level?(aircraft: Aircraft): { mark: string; title: string } | undefined; // A small pad shows its pilot's `mark`.
  speed(speed: number): string;
  facing(facing: string): string;
  threat(view: View, shot: Shot): string;
  distance(shot: Shot): string;
  sealing(view: View): string[] | null; // The roll call says the first of an aircraft until it has sealed, then the second.
  scoreNotes?(view: View): { caption?: string | false; total?: string };
  gains?(view: View, preview: Preview, aircraft: Aircraft): Words;
  losses(view: View, preview: Preview, aircraft: Aircraft): Words;
  facts?(view: View, shot: Shot, modifiers: string): (string[] | false)[]; // Each has a name, a value and a rule.
  notes(view: View, id: string): Words;
  troubles?(view: View, id: string): Words;
  // Its art.js sets these.
  cardFace(view: View, card: string): Child[];
  tracks?(view: View, id: string, aircraft: Aircraft): Child[]; // These are the rows of a full pad.
  gauges?(aircraft: Aircraft): Gauges;
  printedSheet?(aircraft: Aircraft): { boxes: [string, number][]; notes: string[] }; // Each row of boxes has a title.
  features?(view: View): SVGElement[];
  overlay?(view: View): Element;
  links?(view: View): string[][]; // Each has a kind of line, and the two aircraft that it joins.
  pathMarks?(
    board: Board,
    id: string,
    path: Leg[],
    notes: PathNotes,
  ): { marks: Child[]; shots: { target: string }[]; exposed_to: Shot[] } | undefined;
  drawTurnOrder?(view: View, shown?: number): void;
  // Its panels.js sets these.
  panels: Record<string, PanelKind>;
  isAskedForShow?(aircraft: Aircraft): boolean; // It is asked even with no choice, to keep a secret, so the page answers.
}

interface EngineRequest {
  method: string;
  address: string;
  token?: string;
  since?: string;
  body?: Uint8Array;
}

interface EngineAnswer {
  status: number;
  mediaType: string;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer>;
}

/** This is what the browser edition's shell gives the page in its frame. */
interface Shell {
  here(): URL;
  assign(address: string): void;
  replace(address: string): void;
  reload(): void;
  rename(address: string): void;
  isLoading(): boolean;
  request(request: EngineRequest): Promise<EngineAnswer>;
  /** The result stops the watching. The codes are the WebSocket's. */
  watch(
    game: { id: string; token: string | null; since: string },
    onMessage: (text: string) => void,
    onClose: (code: number) => void,
  ): () => void;
}
