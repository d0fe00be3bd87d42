// Where everyone was at any moment, read from the events alone.

/**
 * Whether a step is a maneuver card, and not a hex, a turn or an exit.
 * @param {string} step
 */
export const isCard = (step) => !/^([FD]|[LR]+|exit)$/.test(step);

/**
 * @param {Hex} start
 * @param {Leg[]} path
 */
export const route = (start, path) =>
  [start, ...path.map((leg) => leg.at)].filter((hex, index, all) => String(hex) !== String(all[index - 1]));

/**
 * How far into a log one is after so many public events. Seats see different secrets, so only those compare.
 * @param {GameEvent[]} log
 * @param {number} events
 */
export const afterPublic = (log, events) =>
  log.flatMap(({ seen_by }, index) => (seen_by ? [] : [index]))[events] ?? log.length;

/**
 * @param {View} view
 * @param {number} shown how many events of its log have happened
 */
export function pictureAfter(view, shown = view.log.length) {
  /** @type {Picture} */
  const picture = {};
  for (const [id, start] of Object.entries(view.start))
    picture[id] = { status: "flying", ...start, piece: view.aircraft[id].piece, trails: [] };
  for (const { kind, aircraft, data } of view.log.slice(0, shown)) {
    const figure = aircraft && picture[aircraft];
    if (!figure) continue;
    if (kind === "move" || kind === "maneuver" || kind === "give-way") {
      const before = kind === "give-way" || data.continues ? figure.trails.pop() : undefined;
      const flown = route(kind === "give-way" && before ? before[0] : figure.at, data.path);
      figure.trails.push(data.continues && before ? [...before, ...flown.slice(1)] : flown);
      Object.assign(figure, {
        at: data.at,
        facing: data.facing,
        altitude: data.altitude,
        speed: data.speed,
        nose: data.nose,
      });
    } else if (kind === "smoke") figure.smoke = true;
    else if (kind === "damage") Object.assign(figure, { hits: data.total, speed: data.speed ?? figure.speed });
    else if (kind === "winch") Object.assign(figure, { altitude: data.altitude, status: data.status });
    else if (kind === "alight" || kind === "unmask") figure.status = data.status;
    else if (kind === "glide") figure.status = "gliding";
    else if (kind === "down" || kind === "left") figure.status = kind;
  }
  return picture;
}
