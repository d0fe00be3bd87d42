// This script replays each typical game in a report. It imports nothing, since a report is one file.

/** @typedef {{text: string, aircraft?: string, path?: number[][], heading?: number, shot?: string[]}} Moment */

/**
 * @param {string} kind
 * @param {string} d
 */
function stroke(kind, d, transform = "") {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  for (const [name, value] of Object.entries({ class: kind, d, transform })) if (value) path.setAttribute(name, value);
  return path;
}

for (const figure of document.querySelectorAll("figure.flight")) {
  /** @type {{sides: Record<string, string>, steps: Moment[]}} */
  const { sides, steps } = JSON.parse(figure.getAttribute("data-flight") ?? "");
  const [, picture, control, told] = figure.children;
  const slider = /** @type {HTMLInputElement} */ (control);
  const points = steps.flatMap(({ path }) => path ?? []);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((extreme) => extreme(...points.map((point) => point[axis]))),
  );
  picture.setAttribute("viewBox", `${left - 12} ${top - 12} ${right - left + 24} ${bottom - top + 24}`);

  const draw = () => {
    const past = steps.slice(0, slider.valueAsNumber + 1);
    const now = past[past.length - 1];
    /** @type {Record<string, number[]>} */
    const places = {};
    const flights = Object.entries(sides).flatMap(([id, side]) => {
      const moves = past.filter(({ aircraft }) => aircraft === id);
      const [whole, lately] = [moves, moves.slice(-2)].map((some) => some.flatMap(({ path }) => path ?? []));
      places[id] = whole[whole.length - 1];
      const last = lately.slice(moves.length > 1 ? (moves[moves.length - 2].path ?? []).length - 1 : 0);
      const pose = `translate(${places[id]}) rotate(${moves[moves.length - 1].heading})`;
      return [
        stroke(`track ${side}`, `M${whole.join("L")}`),
        stroke(`track last ${side}`, `M${last.join("L")}`),
        stroke(`plane ${side}`, "M0-8L6 7L0 3L-6 7z", pose),
      ];
    });
    const ends = now.shot?.map((id) => places[id]).filter(Boolean) ?? [];
    picture.replaceChildren(...flights, ends.length > 1 ? stroke("burst", `M${ends.join("L")}`) : "");
    told.textContent = now.text;
    slider.setAttribute("aria-valuetext", now.text);
  };
  Object.assign(slider, { min: Object.keys(sides).length - 1, max: steps.length - 1, oninput: draw });
  slider.value = slider.max;
  draw();
}
