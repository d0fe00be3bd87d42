// What a panel draws on the board while an order is being chosen.

import { planView } from "../art/aircraft.js";
import { byId, fill, svg } from "../dom.js";
import { curve, line, toward, xy } from "../geometry.js";
import { border, centre, degrees, label, outline, PITCH } from "../grid.js";
import { route } from "../story.js";
import { height } from "../system.js";
import { aloft, average } from "../words.js";

/** @typedef {import("./board.js").Board} Board */

/** More lit cells than this are drawn as one shape, which is much quicker. */
const MOST_APART = 700;
const SIGHT = "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0M-11 0h7M4 0h7M0-11v7M0 4v7";

/**
 * @param {Board} board
 * @param {Reach[]} reach
 */
export function light(board, reach) {
  byId("legend").hidden = !reach.length;
  byId("useful").hidden = !reach.some(({ progress = 0 }) => progress > 0);
  const merged = reach.length > MOST_APART ? reach.filter(({ hits, harm }) => !hits && !harm) : [];
  fill(
    board.lit,
    merged.length > 0 && svg("path", { class: "lit many", d: merged.map(({ at }) => outline(at, 2.5)).join("") }),
    (merged.length ? reach.filter(({ hits, harm }) => hits || harm) : reach).map(({ at, hits, harm, progress = 0 }) =>
      svg("path", {
        class: `lit${hits ? " shot" : ""}${harm || progress < 0 ? " drawn" : ""}${progress > 0 ? " useful" : ""}`,
        "data-hex": label(at),
        d: outline(at, 2.5),
      }),
    ),
    reach.map(({ at, hits, harm }) => {
      if (!hits && !harm) return null;
      return svg(
        "g",
        { class: "sign", transform: `translate(${xy(centre(at))})` },
        hits > 0 && [
          svg("path", { class: "sight", d: SIGHT, transform: "translate(0 -5)" }),
          svg("text", { y: 19 }, average(hits)),
        ],
        harm > 0 &&
          svg("path", {
            class: "danger",
            d: "M0-8l8 14H-8zM0-3v4M0 3v1",
            transform: hits ? "translate(16 0) scale(.7)" : null,
          }),
      );
    }),
  );
}

/**
 * @param {Board} board
 * @param {{firer: string, target: string}[]} shots
 * @param {string} kind
 * @param {Record<string, Hex>} moved where an aircraft will be, if not where it is
 */
export const linesOfFire = (board, shots, kind, moved = {}) =>
  shots.map(({ firer, target }) => {
    const ends = [firer, target].map((id) => centre(moved[id] ?? board.picture[id].at));
    return svg(
      "g",
      { class: kind },
      svg("path", { d: line(ends) }),
      svg("circle", { cx: ends[1][0], cy: ends[1][1], r: 27 }),
    );
  });

/**
 * The path with the running total of MP in each hex, and a ghost where it ends.
 * @param {Board} board
 * @param {string} id
 * @param {Leg[]} path
 * @param {Partial<Preview>} [preview]
 * @param {Hex} start
 */
export function drawPath(board, id, path, preview, start = board.picture[id].at) {
  const end = path.at(-1);
  if (!end) return fill(board.plan);
  const points = route(start, path).map(centre);
  if (end.step === "exit") points.push(toward(centre(end.at), degrees(end.facing), PITCH));
  let spent = 0;
  /** @type {Map<string, {at: Hex, spent: number, turn: string, dive: boolean}>} */
  const costs = new Map();
  for (const { step, cost, at } of path) {
    spent += cost;
    if (!cost) continue;
    const turn = step === "F" || step === "D" ? "" : `${step} ${cost}`;
    costs.set(label(at), {
      at,
      spent,
      turn,
      dive: step === "D" || (Boolean(turn) && Boolean(costs.get(label(at))?.dive)),
    });
  }
  const moved = { ...board.supposed, [id]: end.at };
  const aimed = preview?.runs?.filter(({ last }) => last === path.length - 1) ?? preview?.shots ?? [];
  fill(
    board.plan,
    (preview?.runs ?? []).map((run) => drawRun(board, id, path, run)),
    svg("path", { class: "course", d: curve(points) }),
    linesOfFire(board, preview?.runs ? [] : (preview?.exposed_to ?? []), "threat", moved),
    linesOfFire(
      board,
      aimed.map(({ target }) => ({ firer: id, target })),
      "aim",
      moved,
    ),
    ghost(board, id, end),
    [...costs.values()].map(({ at, spent, turn, dive }) =>
      svg(
        "g",
        {
          class: `cost${dive ? " dive" : ""}`,
          transform: `translate(${xy(toward(centre(at), degrees(end.facing) + 180, label(at) === label(end.at) ? 20 : 0))})`,
        },
        svg("circle", { r: 8.5 }),
        svg("text", { y: 3.8 }, spent),
        turn && svg("text", { class: "turn", y: 20 }, turn),
      ),
    ),
  );
}

/**
 * @param {Board} board
 * @param {Preview[]} choices in one hex
 * @param {Preview | null} chosen
 */
export function drawFacings(board, choices, chosen) {
  fill(
    board.pickers,
    choices
      .filter(({ path }) => path.at(-1)?.step !== "exit")
      .map(({ at, facing, shots }) =>
        svg(
          "g",
          {
            class: `facing${shots.length ? " shot" : ""}${facing === chosen?.facing ? " chosen" : ""}`,
            "data-facing": facing,
            transform: `translate(${xy(toward(centre(at), degrees(facing), 33))}) rotate(${degrees(facing)})`,
          },
          svg("circle", { r: 10 }),
          svg("path", { d: "M0-6l5.5 10L0 1.5-5.5 4z" }),
        ),
      ),
  );
}

/** @param {Board} board */
export function clearMarks(board) {
  light(board, []);
  for (const layer of [board.guides, board.plan, board.pickers]) fill(layer);
  board.onPick = null;
  board.subject = [];
  board.supposed = {};
}

/**
 * @param {Board} board
 * @param {string} id
 * @param {{at: Hex, facing: string}} pose
 */
const ghost = (board, id, { at, facing }) =>
  svg(
    "g",
    { class: "ghost", transform: `translate(${xy(centre(at))}) rotate(${degrees(facing)})` },
    planView(board.view.aircraft[id]),
  );

/**
 * The stretch of a path over which a gun bears, with its Effective Fire.
 * @param {Board} board
 * @param {string} id
 * @param {Leg[]} path
 * @param {Run} run
 */
function drawRun(board, id, path, { first, last, effective_fire }) {
  const points = route(path[first - 1]?.at ?? board.picture[id].at, path.slice(first, last + 1)).map(centre);
  const [x, y] = toward(centre(path[(first + last) >> 1].at), degrees(path[last].facing) + 90, 44);
  return svg(
    "g",
    { class: "run" },
    svg("path", { d: curve(points) }),
    svg("text", { x, y: y + 5 }, `EF ${effective_fire}`),
  );
}

/**
 * The six numbered rows that radiate from each of these aircraft.
 * @param {Board} board
 * @param {Aircraft[]} targets
 */
export function drawAvenues(board, targets) {
  const avenues = targets.flatMap(({ at, facing }) =>
    [1, 2, 3, 4, 5, 6].map((number) => {
      const along = (/** @type {number} */ hexes) =>
        toward(centre(at), degrees(facing) + 60 * (number - 1), hexes * PITCH);
      const [x, y] = along(2.5);
      return svg(
        "g",
        { class: `avenue number-${number}` },
        svg("path", { d: line([along(0.6), along(12.4)]) }),
        svg("text", { x, y: y + 5 }, number),
      );
    }),
  );
  fill(board.guides, avenues);
}

/**
 * Where a card would leave the aircraft.
 * @param {Board} board
 * @param {string} id
 * @param {CardPreview["ends"]} ends
 */
export function drawEnds(board, id, ends) {
  fill(
    board.pickers,
    ends.map((end) =>
      svg("g", { class: "plan" }, svg("path", { class: "lit shot", d: outline(end.at) }), ghost(board, id, end)),
    ),
  );
}

/**
 * A move that is not the one being chosen: its path, and a ghost where it ends.
 * @param {Board} board
 * @param {string} id
 * @param {Sealed | Shown} move
 */
const foreseen = (board, id, move) => [
  svg("path", { class: "foreseen", d: curve(route(board.picture[id].at, move.path).map(centre)) }),
  ghost(board, id, move),
];

/**
 * A move that was played, and the better one.
 * @param {Board} board
 * @param {Lesson} lesson
 */
export function drawLesson(board, { aircraft, played, better }) {
  const drawn = Object.entries({ played, better }).map(([kind, move]) => {
    const [x, y] = toward(centre(move.at), kind === "played" ? 180 : 0, 36);
    const words = svg("text", { x, y: y + 6 }, `${kind === "played" ? "Played" : "Better"} · ${height(move.altitude)}`);
    return svg("g", { class: `lesson ${kind}` }, foreseen(board, aircraft, move), words);
  });
  fill(board.plan, drawn);
  board.subject = [board.picture[aircraft].at, ...[...played.path, ...better.path].map(({ at }) => at)];
  board.frame();
}

/**
 * Where each enemy could end, and where the player supposes that it will.
 * @param {Board} board
 * @param {Record<string, Outlook>} enemies
 */
export function drawOutlook(board, enemies) {
  const all = Object.entries(enemies);
  board.supposed = Object.fromEntries(all.flatMap(([id, { move }]) => (move ? [[id, move.at]] : [])));
  fill(
    board.guides,
    all.map(([id, { hexes, move }]) =>
      svg(
        "g",
        { class: `outlook ${board.view.aircraft[id].side}` },
        svg("path", { class: "within", d: hexes.map((hex) => outline(hex)).join("") }),
        svg("path", { class: "bounds", d: border(hexes) }),
        move && foreseen(board, id, move),
      ),
    ),
  );
}

/**
 * Who tails, leads or aims at whom.
 * @param {Board} board
 * @param {View} view
 */
function links(board, { sequence, aircraft }) {
  const aims = Object.entries(aircraft).map(([id, { target }]) => [id, sequence.moved?.includes(id) && target]);
  const pairs = {
    tails: Object.entries(sequence.quarries ?? {}),
    follows: Object.entries(sequence.leaders ?? {}).filter(([id]) => sequence.phase !== "fire" || aircraft[id].leader),
    aims,
  };
  return Object.entries(pairs).flatMap(([kind, linked]) =>
    linked.map(([id, other]) => {
      if (!other || !aloft(aircraft[String(id)]) || !aloft(aircraft[other])) return null;
      const ends = [String(id), other].map((each) => centre(board.picture[each].at));
      return svg("path", { class: `link ${kind} ${aircraft[String(id)].side}`, d: line(ends) });
    }),
  );
}

/**
 * What stands between orders: the links between aircraft, and the viewer's own sealed plots.
 * @param {Board} board
 * @param {View} view
 * @param {string} [except]
 */
export function drawSealed(board, view, except) {
  fill(
    board.sealed,
    view.outcome ? null : links(board, view),
    view.viewer.map((id) => {
      const { sealed, side } = view.aircraft[id];
      return sealed?.path && id !== except && svg("g", { class: side }, foreseen(board, id, sealed));
    }),
  );
}
