// Panels draw these marks on the board while an order is being chosen.

import { aidsAreOn } from "../aids.js";
import { planView } from "../art/aircraft.js";
import { fill, svg } from "../dom.js";
import { curve, line, toward, xy } from "../geometry.js";
import { centre, degrees, label, PITCH } from "../grid.js";
import { route } from "../positions.js";
import { height, system } from "../system.js";
import { aloft, average } from "../words.js";
import { light } from "./reach.js";

/**
 * @param {Board} board
 * @param {{firer: string, target: string}[]} shots
 * @param {string} kind
 * @param {Record<string, Cell>} moved says where aircraft will be, if that is not where they are.
 */
export const linesOfFire = (board, shots, kind, moved = {}) =>
  shots.map(({ firer, target }) => {
    const ends = [firer, target].map((id) => centre(moved[id] ?? board.snapshot[id].at));
    return svg(
      "g",
      { class: kind },
      svg("path", { d: line(ends) }),
      svg("circle", { cx: ends[1][0], cy: ends[1][1], r: 27 }),
    );
  });

/**
 * Draw a path with the running total of its cost in each cell, and a ghost of the aircraft where it ends.
 * @param {Board} board
 * @param {string} id
 * @param {Leg[]} path
 * @param {Partial<Preview>} [preview]
 * @param {Cell} start
 */
export function drawPath(board, id, path, preview, start = board.snapshot[id].at) {
  const end = path.at(-1);
  if (!end) {
    board.follow([]);
    return fill(board.plan);
  }
  const points = route(start, path).map(centre);
  if (end.step === "exit") points.push(toward(centre(end.at), degrees(end.facing), PITCH));
  let spent = 0;
  /** @type {Map<string, {at: Cell, spent: number, turn: string, dive: boolean}>} */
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
  const {
    marks,
    shots = [],
    exposed_to = [],
  } = { ...preview, ...(preview && system.pathMarks?.(board, id, path, preview)) };
  const aims = shots.map(({ target }) => ({ firer: id, target }));
  board.follow([end.at, ...shots.map(({ target }) => moved[target] ?? board.snapshot[target].at)]);
  fill(
    board.plan,
    marks,
    svg("path", { class: "course", d: curve(points) }),
    linesOfFire(board, exposed_to, "threat", moved),
    linesOfFire(board, aims, "aim", moved),
    svg("circle", { class: "path-end", cx: centre(end.at)[0], cy: centre(end.at)[1], r: PITCH / 2 }),
    ghost(board, id, end),
    [...costs.values()].map(({ at, spent, turn, dive }) => {
      const place = toward(centre(at), degrees(end.facing) + 180, label(at) === label(end.at) ? 20 : 0);
      const parts = [
        svg("circle", { r: 8.5 }),
        svg("text", { y: 3.8 }, spent),
        turn && svg("text", { class: "turn", y: 20 }, turn),
      ];
      return svg("g", { class: `cost${dive ? " dive" : ""}`, transform: `translate(${xy(place)})` }, parts);
    }),
  );
}

/**
 * @param {Board} board
 * @param {Preview[]} choices all end in one cell.
 * @param {Preview | null} chosen
 */
export function drawFacings(board, choices, chosen) {
  const staying = choices.filter(({ path }) => path?.at(-1)?.step !== "exit");
  const arrows = staying.map(({ facing, shots }) => {
    const kind = `facing${aidsAreOn() && shots.length ? " shot" : ""}${facing === chosen?.facing ? " chosen" : ""}`;
    const arrow = [svg("circle", { r: 10 }), svg("path", { d: "M0-6l5.5 10L0 1.5-5.5 4z" })];
    return svg("g", { class: kind, "data-facing": facing }, arrow);
  });
  board.showFacings(staying[0]?.at, arrows);
}

/** @param {Board} board */
export function clearMarks(board) {
  light(board, []);
  for (const layer of [board.guides, board.plan, board.pickers]) fill(layer);
  board.onPick = null;
  board.subject = [];
  board.supposed = {};
  board.follow([]);
}

/**
 * @param {Board} board
 * @param {string} id
 * @param {{at: Cell, facing: string}} pose
 */
export const ghost = (board, id, { at, facing }) =>
  svg(
    "g",
    { class: "ghost", transform: `translate(${xy(centre(at))}) rotate(${degrees(facing)})` },
    planView(board.view.aircraft[id]),
  );

/**
 * Return a dashed path and a ghost, for a move that is not the one being chosen.
 * @param {Board} board
 * @param {string} id
 * @param {{at: Cell, facing: string, path: Leg[]}} move
 */
export const foreseen = (board, id, move) => [
  svg("path", { class: "foreseen", d: curve(route(board.snapshot[id].at, move.path).map(centre)) }),
  ghost(board, id, move),
];

/**
 * Add the enemy's best reply to a drawn path: who makes it and, if that is known, how he gets there.
 * @param {Board} board
 * @param {Danger} danger
 * @param {Cell} target is where the path ends.
 */
export function drawReply(board, { hits, by, path }, target) {
  if (!hits || !by) return;
  const end = path?.at(-1);
  const from = centre(end?.at ?? board.snapshot[by].at);
  const [x, y] = end ? toward(from, degrees(end.facing) + 180, 32) : toward(from, 0, 34);
  board.plan.prepend(
    svg(
      "g",
      { class: "attacker", "data-attacker": by },
      path && end && foreseen(board, by, { ...end, path }),
      svg("circle", { cx: from[0], cy: from[1], r: 27 }),
      end && svg("path", { class: "threat", d: line([from, centre(target)]) }),
      svg("text", { x, y: y + 6 }, average(hits)),
    ),
  );
}

/**
 * Draw a move that was played, and the better one.
 * @param {Board} board
 * @param {CostlyMove} lesson
 */
export function drawCostlyMove(board, { aircraft, played, better }) {
  const drawn = Object.entries({ played, better }).map(([kind, move]) => {
    const [x, y] = toward(centre(move.at), kind === "played" ? 180 : 0, 36);
    const title = kind === "played" ? "Played" : `Better: ${move.advice}`;
    const [first, second] = kind === "played" ? [y + 6, y + 26] : [y - 14, y + 6];
    const words = [svg("text", { x, y: first }, title), svg("text", { x, y: second }, height(move.altitude))];
    return svg("g", { class: `lesson ${kind}` }, foreseen(board, aircraft, move), words);
  });
  fill(board.plan, drawn);
  board.frameOn([board.snapshot[aircraft].at, ...[played, better].flatMap(({ at, path }) => route(at, path))]);
}

/**
 * Draw the marks that outlast a panel, which are the links between aircraft and the viewer's own sealed moves.
 * @param {Board} board
 * @param {View} view
 * @param {string} [except]
 */
export function drawSealed(board, view, except) {
  const links = (system.links?.(view) ?? []).map(([kind, id, other]) => {
    if (view.outcome || !aloft(view.aircraft[id]) || !aloft(view.aircraft[other])) return null;
    const ends = [id, other].map((each) => centre(board.snapshot[each].at));
    return svg("path", { class: `link ${kind} ${view.aircraft[id].side}`, d: line(ends) });
  });
  fill(
    board.sealed,
    links,
    view.viewer.map((id) => {
      const { sealed, side } = view.aircraft[id];
      return sealed?.path && id !== except && svg("g", { class: side }, foreseen(board, id, sealed));
    }),
  );
}
