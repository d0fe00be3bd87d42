// The shapes that the server sends. docs/api.md describes them.

type Hex = [number, number];
type Point = [number, number];
type Side = "allied" | "german";
type Gun = "front" | "rear" | "deck" | "wing";
type Refusal = { rule: string; message: string };
type Position = { at: Hex; facing: string; altitude: number; speed: number; nose?: string };
type Leg = { step: string; cost: number; at: Hex; facing: string };
type Ratings = Record<string, number> & { schedule: string; guns: string; profile?: number[] };

interface Aircraft extends Position {
  name: string;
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
  criticals: string[];
  fuel: number | null;
  ammo?: Record<Gun, number>;
  jammed?: Gun[];
  hand?: string[];
  sealed?: Sealed;
  steps: number;
  sighted: string[];
  photographs: string[];
  observer_dead: boolean;
  drum_fed: Gun | null;
  reloading_until: number;
  observer: boolean;
  target?: string | null;
  smoke?: boolean;
  escaping?: boolean;
  out_of_control?: boolean;
  turns_outside?: number;
  leader?: string | null;
  head_on?: string | null;
  fate?: string | null;
  hidden?: string;
  full_ammo?: Record<Gun, number>;
  sections?: Record<string, number>;
  sheet?: Sheet;
  task?: Task;
  piece?: string | null;
}

type Sheet = {
  jammed: Record<Gun, number>;
  drums: Record<Gun, number>;
  criticals: string[];
  light_wounds: number;
  pilot: string;
  observer_out: boolean;
  quiet_turns: number;
};
/** What Dawn Patrol tells an aircraft that is asked. Each kind of decision has some of it. */
type Task = {
  hand_size: number;
  flyable: string[];
  suggested?: string[];
  paths: Record<string, Leg[]>;
  cards: string[];
  lead_ins: string[];
  card?: string;
  limits?: string;
};
type PatrolCard = {
  kind: string;
  sided: boolean;
  squares: number;
  grows: boolean;
  path: Leg[];
  limits: string[];
  origin: string;
};
type Deed = { man: string; verb: string; thing: string; burst: string };
type Clock = { seconds_left: number | null; running: boolean; held: boolean; overtime: string | null };

type Sealed = Position & { order: string; path: Leg[] };
type Outlook = { hexes: Hex[]; known: boolean; move: Sealed | null };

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
  variants: string[];
  aircraft: { id: string; side: Side; name: string }[];
};
type BoardSize = {
  grid: string;
  box?: number[] | null;
  over?: Side | "front";
  columns: number;
  rows: number;
  trenches: Record<Side, number>;
  targets?: Record<string, Hex>;
  rose?: string;
};
type Mission = {
  side: string;
  kind: string;
  at: Hex;
  radius: number;
  lowest: number;
  highest: number;
  targets?: Record<string, Hex>;
  prompt?: string;
  label?: string;
  area?: Hex[];
  marked?: Hex[];
};
type Outcome = { winner: Side | null; points: Record<Side, number>; reason: string };
type Opening = { scenario: Scenario; aircraft: Record<string, Aircraft>; board: BoardSize };

interface View extends Opening {
  version: number;
  charts: Record<string, { columns: string[]; marks: Record<string, string> }>;
  viewer: string[];
  turn: number;
  moving_side: Side;
  missions: Mission[];
  start: Record<string, Position & { hits: number; status?: string }>;
  last_turn: number;
  hits_a_box?: number;
  cards?: Record<string, Maneuver[]>;
  maneuvers?: Record<string, PatrolCard>;
  house_rules?: string[];
  order_of_movement?: string[];
  clocks?: Record<string, Clock>;
  pilot_points: Record<string, number>;
  pursuits?: Pursuit[];
  sequence: {
    segment: number;
    strikes: { burst: { target: string }; hits: number }[];
    phase: string;
    closing: boolean;
    asked?: string[];
    sealed?: string[];
    quarries: Record<string, string>;
    leaders?: Record<string, string>;
    moved?: string[];
    matched?: string[];
    openings?: Record<string, { card: string }>;
    bound?: Hex | null;
  };
  waiting: Record<string, string>;
  decisions: Record<string, { id: string; kind: string; submitted: boolean }>;
  can_undo: string[];
  log: GameEvent[];
  points: Record<Side, number>;
  score_sheet: { side: Side; reason: string; points: number; rule: string; pilot: string | null }[];
  outcome: Outcome | null;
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
  odds: number[];
  expected: number;
  critical: number;
  jam: number;
  effective_fire?: number;
  aspect: string;
  angle?: string;
  burst?: string;
  hits_on?: number;
  point_blank?: number;
  pilot_killed: number;
}

type Maneuver = {
  step: string;
  ends: number[];
  turn: number;
  mp: number | null;
  rise: number;
  full_dives: number;
  rise_a_spare_mp: number;
  origin: string;
};
type Pursuit = { segment: number; defender: string; attackers: string[]; followers: string[]; card: string | null };
type CardPreview = {
  order: string;
  shots: Shot[];
  ends: { step: string; at: Hex; facing: string }[];
  altitudes: number[];
  followed: number;
  followed_by: Record<string, number>;
};
type Run = {
  target: string;
  gun: Gun;
  first: number;
  last: number;
  mp: number;
  allowance: number;
  effective_fire: number;
  avenue: number | null;
};

/** What variants note about a path, whole or begun. */
type Notes = { runs?: Run[]; shadowing?: string[] };

interface Preview extends Position, Notes {
  order: string;
  status: string;
  path: Leg[];
  risk: number;
  only_exit_next: boolean;
  shots: Shot[];
  exposed_to: Shot[];
  pitch?: number;
  photographs?: string[];
  home?: boolean;
  contests?: string[];
  namings?: { order: string; target: string | null; nose: string }[];
  target?: string | null;
  escape?: boolean;
  outside?: boolean;
  breaks_formation?: boolean;
  missions?: { words: string; risk: number }[];
  strafes?: Hex[];
  jam?: number;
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
type Reach = { at: Hex; hits: number; harm: number; progress?: number };
type Steering = Notes & {
  order: string;
  back: string;
  path: Leg[];
  mp_left: number;
  finished: boolean;
  next: Record<string, { order?: string; refusal?: Refusal }>;
};

// What the page keeps for itself.

/** An aircraft at one moment of the log. */
type Figure = Position & { status: string; hits: number; smoke?: boolean; piece?: string | null; trails: Hex[][] };
type Picture = Record<string, Figure>;

type Variant = {
  name: string;
  title: string;
  summary: string;
  credit: string;
  needs: string[];
  includes: string[];
  clashes: Record<string, string>;
};
type Shelf = {
  name: string;
  title: string;
  note: string;
  variants: Variant[];
  scenarios: (Opening & { name: string })[];
};
type NewSeat = { aircraft: string[]; player: string; name?: string };
type NewGame = {
  scenario: string | Draft;
  variants: string[];
  without?: string[];
  seats: NewSeat[];
  charts?: Record<string, string>;
};
/** Its name, its values and a mark for the origin of each. */
type ChartRow = [string, string[], string];
type ShownChart = {
  name: string;
  title: string;
  rule: string;
  key: string;
  columns: string[];
  rows: ChartRow[];
  csv: string;
};
type DraftAircraft = {
  id: string;
  type: string;
  side: Side;
  at: Hex;
  facing: string;
  altitude?: number;
  name?: string;
};
type DraftMission = { kind: string; side: string; at?: Hex };
type Draft = {
  rules: string;
  title?: string;
  aircraft: DraftAircraft[];
  missions?: DraftMission[];
  variants?: string[];
  box?: number[];
};
type EditorFields = Record<string, { choices?: string[]; usual: string | number | null }>;
type EditorForm = { scenario: EditorFields; missions: [string, EditorFields][] };
type Created = { id: string; host: string; tokens: string[]; invites: string[] };
type Company = {
  seats: { aircraft: string[]; bot: string | null; name: string; open: boolean }[];
  chat: { number: number; text: string; name: string | null; side: Side | null }[];
};
type Shown = Pick<Preview, "order" | "at" | "facing" | "altitude" | "path"> & { why: string };
type Lesson = { aircraft: string; turn: number; cost: number; public_events: number; played: Shown; better: Shown };
type Seat = { token: string; aircraft: string[] };
type Remembered = {
  id: string;
  host?: string;
  seats: Seat[];
  invites?: Record<string, string>;
  request?: NewGame;
  coaching: boolean;
  unseen?: boolean;
};

/** What a panel of orders may use. */
interface Desk {
  view: View;
  board: import("./board/board.js").Board;
  // biome-ignore lint/suspicious/noExplicitAny: each question has an answer of its own
  ask(question: string, terms?: Record<string, string | number>): Promise<any>;
  play(order: string): void;
  /** The order so far, if this decision has been worked on before. */
  pending?: string;
  /** Tell the server the order so far, in case the clock runs out. */
  draft(order: string, finished?: boolean): void;
}
type Panel = { element: HTMLElement; onKey?(key: string): boolean; close?(): void; take?(order: string): void };
type MoveOptions = {
  confirm?: string;
  above?: import("./dom.js").Child[];
  start?: string;
  ready?: Promise<void>;
  annex?(preview: Preview, take: (order: string) => void): import("./dom.js").Child[];
};

/** Sentences, of which the falsy ones are left out. */
type Words = (string | false | 0 | null | undefined)[];

/** How the page speaks of one rule system. */
interface RuleSystem {
  heights: { unit: string; metres: number; margin: number; ticks: number[] };
  /** The title of each rating on a pad. */
  ratings: Record<string, string>;
  /** The button for each step of a path. */
  steps: Record<string, string>;
  example: string;
  /** From one notch of the stick to the next. */
  notch: number;
  /** Why the stick goes no further. */
  stops: { dive: string; climb: string };
  threat(view: View): string;
  secrets: string;
  tips: Record<string, string>;
  /** Whether a shared screen needs a handover just now. */
  secretive(view: View): boolean;
  speed(speed: number): string;
  facing(facing: string): string;
  points(points: number): string;
  /** What the present decision to fire is called. */
  firing(view: View, id: string): string;
  throttle(control: Control, aircraft: Aircraft): Words;
  warnings(view: View, aircraft: Aircraft): Words;
  gains(view: View, preview: Preview, aircraft: Aircraft): Words;
  losses(view: View, preview: Preview, aircraft: Aircraft): Words;
  /** Each fact of a shot: its name, its value and its rule. */
  facts(shot: Shot, modifiers: string, whose: string): (string[] | false)[];
  /** The chart and the column that a shot reads. */
  reads(shot: Shot): string[];
  notes(view: View, id: string): Words;
  troubles(view: View, id: string): Words;
}
