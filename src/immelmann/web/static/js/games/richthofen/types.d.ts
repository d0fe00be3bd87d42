// These are the keys that Richthofen's War adds to what the server sends.

interface Aircraft {
  criticals: string[];
  fuel: number | null;
  last_fired: Partial<Record<Gun, number>>;
}
interface View {
  moving_side: Side;
  cards?: Record<string, Maneuver[]>;
  pursuits?: Pursuit[];
}
interface Sequence {
  segment: number;
  sighted: Burst[];
  strikes: { burst: Burst; hits: number }[];
  stop: Stop | null;
}
interface Shot {
  critical: number;
  effective_fire?: number;
}
interface Preview {
  missions?: { words: string; risk: number }[];
  brings_home?: string;
  mp_left?: number;
  stops?: { order: string; targets: string[]; mp_left: number }[];
  strafes?: Cell[];
  jam?: number;
  stops_at_edge?: boolean;
}
interface PathNotes {
  dummy?: string;
  runs?: Run[];
  shadowing?: string[];
}

type Burst = { firer: string; target: string };
type Stop = { aircraft: string; mp_left: number; firing: boolean };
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
  ends: { step: string; at: Cell; facing: string; stops_at_edge?: boolean }[];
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
