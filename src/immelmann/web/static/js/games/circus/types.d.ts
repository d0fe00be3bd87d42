// These are the keys that Flying Circus adds to what the server sends.

interface Aircraft {
  steps: number;
  sighted: string[];
  photographs: string[];
  observer_dead: boolean;
  drum_fed: Gun | null;
  reloading_until: number;
  observer: boolean;
}
interface Sequence {
  closing: boolean;
  declared: { firer: string; gun: Gun; target: string }[];
}
interface Shot {
  aspect: string;
  pilot_killed: number;
}
interface Preview {
  photographs?: string[];
  home?: boolean;
  contests?: string[];
}

type Outlook = { hexes: Cell[]; known: boolean; move: Sealed | null };
