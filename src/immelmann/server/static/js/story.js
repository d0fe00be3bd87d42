// Where everyone was at any moment, read from the events alone.

/**
 * @param {Hex} start
 * @param {Leg[]} path
 */
export const route = (start, path) =>
  [start, ...path.map((leg) => leg.at)].filter((hex, index, all) => String(hex) !== String(all[index - 1]));

/**
 * @param {Scenario} scenario
 * @param {GameEvent[]} events
 */
export function pictureAfter(scenario, events) {
  /** @type {Picture} */
  const picture = {};
  for (const { id, at, facing, altitude, speed, hits } of scenario.aircraft) {
    picture[id] = { at, facing, altitude, speed, hits, status: "flying", trails: [] };
  }
  for (const { kind, aircraft, data } of events) {
    const figure = aircraft && picture[aircraft];
    if (!figure) continue;
    if (kind === "move") {
      figure.trails.push(route(figure.at, data.path));
      Object.assign(figure, { at: data.at, facing: data.facing, altitude: data.altitude, speed: data.speed });
    } else if (kind === "damage") figure.hits = data.total;
    else if (kind === "glide") figure.status = "gliding";
    else if (kind === "down" || kind === "left") figure.status = kind;
  }
  return picture;
}
