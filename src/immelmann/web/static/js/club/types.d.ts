// These are the types of what the server says about the club.

type Member = { id: string; name: string; secretary: boolean; active: boolean; mail: string; notices: boolean };
type ListedMember = { id: string; name: string; secretary: boolean; active: boolean; has_link: boolean };
type ClubSettings = { name: string; public: boolean; credit: string };
type AboutClub = { founded: boolean; settings: ClubSettings | null; me: Member | null; sends_mail: boolean };
type SignedIn = AboutClub & { me: Member };
type ClubEvent = { id: string; name: string; kind: string; closed: boolean };
type ClubPilot = {
  id: string;
  name: string;
  nation: string;
  rank: string;
  aircraft: string;
  missions: number;
  kills: number;
  medals: string[];
  status: string;
  back_on: string | null;
};
type RosterLine = { pilot: ClubPilot; member: string; member_name: string; flying_in: string | null };
/** This says who flies one aircraft. With neither a member nor a guest, the computer does. */
type Flier = {
  aircraft: string;
  nation: string;
  member: string | null;
  guest: string;
  pilot: string | null;
  new_pilot: string;
};
/** This is told of a new player, pilot or typed name, and is given the flier as he was. */
type FlierChanged = (what: "player" | "pilot" | "name", before: Flier) => void;
type DealHeading = {
  id: string;
  title: string;
  rules: string;
  event: string | null;
  month: string | null;
  seats: Flier[];
};
type Deal = {
  deal: DealHeading;
  problem: string | null;
  rolled: boolean;
  players: Record<string, string>;
  pilots: Record<string, ClubPilot>;
  view: View;
  sheet: Sortie["sheet"];
};
type GameInPlay = {
  id: string;
  title: string;
  turn: number;
  players: string[];
  waiting_for: string[];
  due: number | null;
};
type TableWay = { words: string; status: string; turn: string; sections: string };
type ClubGameChoice = Omit<RuleSystem, "scenarios"> & {
  scenarios: { name: string; title: string; aircraft: number }[];
  club_variants: string[];
  table: { note: string; sections: [string, string][]; ways: [string, TableWay][] };
};
type TableCrew = Flier & {
  type: string;
  ending: { way: string; turn: number | null; sections: string[] };
  fate: string;
  wounded: boolean;
  engaged: boolean;
  credited_to: string | null;
};
type TableShot = { turn: number; firer: string; target: string; rear_gun: boolean };
type TableHits = TableShot & { hits: number; section: string };
type TableGame = {
  id: string;
  rules: string;
  title: string;
  played: string;
  event: string | null;
  month: string | null;
  margin: number;
  resigned: string | null;
  crews: TableCrew[];
  hits: TableHits[];
  other_points: { to: string; points: number; reason: string }[];
};
/** The `shot` is the one that the next hit belongs to. `origin` is the form as it was when the draft began. */
type TableDraft = { source: string; origin: string; form: TableGame; shot: TableShot };
/** The parts of the table game's form share this. They call `changed` after each change to `form` or `shot`. */
type TableContext = {
  form: TableGame;
  shot: TableShot;
  game: ClubGameChoice;
  nameOf(aircraft: string): string;
  changed(): void;
};
type ReportedCrew = {
  aircraft: string;
  side: Side;
  type: string;
  name: string;
  player: string;
  pilot: string | null;
  kills: number;
  fate: string;
  points: number;
  scores: [string, number][];
};
type Flights = { grid: string; paths: Record<string, Record<string, Cell[]>> };
type AfterActionReport = {
  id: string;
  title: string;
  played: string;
  occasion: string;
  event: ClubEvent | null;
  winner: Side | null;
  verdict: string;
  crews: ReportedCrew[];
  kills: { victim: string; text: string }[];
  side_scores: string[];
  honours: string[];
  rolls: string[];
  corrections: string[];
  text: string;
  form: TableGame | null;
  flights: Flights | null;
  has_replay: boolean;
};
/** The page's template gives these. Each section has only the lists that it needs. */
type ClubPage = {
  section: string;
  about: string;
  address: string | null;
  games: ClubGameChoice[];
  months: string[][];
  types: string[];
  ranks: Record<string, string[]>;
  statuses: string[];
  levels: string[];
};
