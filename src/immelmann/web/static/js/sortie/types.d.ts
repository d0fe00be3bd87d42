// These are the types of what the server says about a generated sortie.

type SortieFlight = { fighters: string[]; two_seater: string | null };
type SortieLines = {
  date: string;
  allies: string;
  task: string;
  allied: SortieFlight;
  german: SortieFlight;
  place: string;
  height: { base: number; allied: number; german: number };
  approach: number;
};
type SortieLine = keyof SortieLines;
type Sortie = {
  side: Side;
  lines: SortieLines;
  dice: Partial<Record<SortieLine, number[]>>;
  enemys_task: string;
  menus: {
    months: [string, string][];
    allies: string[];
    tasks: { name: string; title: string; summary: string }[];
    fighters: Record<Side, string[]>;
    two_seaters: Record<Side, string[]>;
    places: string[];
    bases: number[];
  };
  scenario: Draft & { turns: number; first?: Side };
  opening: View;
  sheet: {
    // A club may deal a scenario that was not rolled, which has neither of these two.
    tasks?: Record<Side, string>;
    orders?: Record<Side, string>;
    ratings: Record<string, [string, string][]>;
    terms: string[];
  };
};
type Briefed = Pick<Sortie, "scenario" | "opening" | "sheet">;
/** These are what a player can do to a line. */
type SortieActions = {
  set(line: SortieLine, value: unknown): void;
  setNumber(side: Side, number: number): void;
  changeSides(): void;
  rollAgain(line: SortieLine): void;
  fix(line: SortieLine, fixed: boolean): void;
};
