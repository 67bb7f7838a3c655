// The page's small drawings, as SVG.
import {h} from "./dom.js";

export const percent = share => `${(100 * share).toFixed(share > 0.99 && share < 0.9995 ? 1 : 0)}%`;

export function duration(seconds) {
  const [size, unit] = [[172800, "days"], [7200, "h"], [120, "min"]].find(([least]) => seconds >= least) ?? [2, "s"];
  return `${Math.floor(2 * seconds / size)} ${unit}`;
}

/** A bar on a scale from 0 to 1. */
export function meter(share) {
  return h("svg", {class: "meter", "aria-hidden": true}, h("rect", {width: `${100 * share}%`, height: "100%"}));
}

/** A grid of cells, with one path for each colour. A cell with no colour is left out, and shows the hatching behind it. */
export function grid(id, name, width, colours) {
  const paths = new Map();
  colours.forEach((colour, i) => colour && paths.set(colour, `${paths.get(colour) ?? ""}M${i % width} ${Math.floor(i / width)}h1v1h-1z`));
  return h("svg", {id, class: "grid", role: "img", "aria-label": name, preserveAspectRatio: "none", viewBox: `0 0 ${width} ${Math.ceil(colours.length / width)}`},
    [...paths].map(([fill, d]) => h("path", {fill, d})));
}

const LEFT = 34;
const RIGHT = 338;
const TOP = 7;

function scale(ticks, y) {
  return ticks.map(([value, text]) => [
    h("line", {class: "rule", x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value)}),
    h("text", {x: LEFT - 4, y: y(value) + 4, "text-anchor": "end"}, text)]);
}

/** What each detector read, against its full scale. */
export function levelBars(levels, names) {
  const bottom = 84;
  const y = level => bottom - (bottom - TOP) * Math.max(0, Math.min(1, level));
  const step = (RIGHT - LEFT) / Math.max(4, levels.length);
  return h("svg", {id: "levels", class: "chart", role: "img", viewBox: "0 0 340 100", "aria-label": `Detectors read ${levels.map(percent).join(", ")}`},
    scale([0, 0.5, 1].map(level => [level, percent(level)]), y),
    levels.map((level, i) => [
      h("rect", {class: "light", x: LEFT + (i + 0.1) * step, width: 0.8 * step, y: y(level), height: bottom - y(level)}),
      levels.length * String(names.at(-1)).length <= 32 && h("text", {x: LEFT + (i + 0.5) * step, y: 98, "text-anchor": "middle"}, String(names[i]))]));
}

/**
 * One figure over time. A point is [seconds, value], and a null value leaves a gap.
 * The scale covers at least `range`, in whole `step`s. `limits` are [value, class] and `marks` are times.
 */
export function trend({id, name, points, range, step, text, height, limits = [], marks = []}) {
  const bottom = height - 16;
  const values = points.map(([, value]) => value).filter(value => value !== null);
  const low = step * Math.floor(Math.min(range[0], ...values) / step + 1e-6);
  const high = step * Math.ceil(Math.max(range[1], ...values) / step - 1e-6);
  const end = points.at(-1)?.[0] ?? 0;
  const span = Math.max(30, end - (points[0]?.[0] ?? 0));
  const x = seconds => (RIGHT - (RIGHT - LEFT) * (end - seconds) / span).toFixed(1);
  const y = value => bottom - (bottom - TOP) * (value - low) / (high - low);
  const line = points.map(([seconds, value], i) =>
    value === null ? "" : `${(points[i - 1]?.[1] ?? null) === null ? "M" : "L"}${x(seconds)} ${y(value).toFixed(1)}h0`);
  const gaps = points.map(([seconds, value], i) =>
    value === null && i > 0 ? `M${x(points[i - 1][0])} ${TOP}H${x(seconds)}V${bottom}H${x(points[i - 1][0])}z` : "");
  return h("svg", {id, class: "chart", role: "img", viewBox: `0 0 340 ${height}`, "aria-label": `${name} over the last ${duration(span)}`},
    h("path", {class: "gap", d: gaps.join("")}),
    scale([low, high].map(value => [value, text(value)]), y),
    limits.map(([value, kind]) => h("line", {class: kind, x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value)})),
    marks.map(seconds => h("line", {class: "healed", x1: x(seconds), x2: x(seconds), y1: TOP, y2: bottom})),
    h("path", {class: "curve", d: line.join("")}),
    h("text", {x: LEFT, y: height - 2}, `${duration(span)} ago`),
    h("text", {x: RIGHT, y: height - 2, "text-anchor": "end"}, "latest"));
}
