// Every card is made anew from the device's latest answer, so nothing of an earlier answer can linger.
import {h, setText, show} from "./dom.js";
import {duration, grid, levelBars, meter, percent, trend} from "./figures.js";

const REFRESH_MS = 400;
const TIMEOUT_MS = 3000;
const OLD_RESULT_S = 60;
const RECENT_ROWS = 12;
const MISTAKES = 5;
const byId = id => document.getElementById(id);

const STATES = {
  starting: "Starting. The device checks its model against the light before it gives a label.",
  running: "Running. Nothing needs attention.",
  degraded: "The model no longer suits the light, so results carry no label.",
  retraining: "The device is healing or trying a model. Labels go on while the old one can be trusted.",
  paused: "Paused, with the laser off. The device waits for a resume command.",
  fault: "The hardware has a fault, and the laser is off.",
  stopped: "Stopped, with the laser off.",
};

const REASONS = {
  unknown_input: "unlike every class",
  ambiguous: "two classes fit",
  drift: "the speckle has drifted",
};

const because = result => REASONS[result.reason] ?? result.reason.replaceAll("_", " ");
const count = number => number.toLocaleString("en");
const hint = (...text) => h("p", {class: "hint"}, text);
const head = (...names) => h("thead", {}, h("tr", {}, names.map(name => h("th", {scope: "col"}, name))));
const padded = (rows, length, columns) => Array.from({length}, (_, i) => rows[i] ?? h("tr", {}, h("td", {colspan: columns})));

/** In the browser's zone, and with the date unless that is today's. */
function clock(time, zone = {timeZoneName: "short"}) {
  const date = new Date(time);
  const day = date.toDateString() === new Date().toDateString() ? {} : {day: "numeric", month: "short"};
  return date.toLocaleString("en-GB", {...day, hour: "2-digit", minute: "2-digit", second: "2-digit", ...zone});
}

function waitingFor(state) {
  if (state.state === "unreachable") {
    return "The latest result is not known while the device does not answer.";
  }
  if (state.state !== "running") {
    return `No result yet. ${STATES[state.state]}`;
  }
  return state.about_model.objects
    ? "Waiting for the first object in the beam."
    : "Waiting for the first pattern, from --inputs or from a classify command.";
}

/** A label shrinks until its longest word fits, so that words stay whole. */
function labelSize(label) {
  const longest = Math.max(...label.split(/\s+/).map(word => word.length));
  return longest > 18 || label.length > 40 ? "small" : longest > 10 || label.length > 10 ? "medium" : "large";
}

function gateFacts(result) {
  return result.gates?.map(({pin, time}) => `GPIO ${pin} ${time ? "fired" : "came too late"}`).join(", ") ?? "not fired";
}

function resultCard(state, result) {
  if (!result) {
    return h("section", {id: "result"}, h("h2", {}, "Latest result"), h("p", {id: "waiting", class: "empty"}, waitingFor(state)));
  }
  const {exposures, exposures_used: used} = state.cycle;
  const old = state.age_s > OLD_RESULT_S || !["running", "retraining"].includes(state.state);
  const label = result.label ?? "No label";
  const fact = (id, name, text) => h("tr", {}, h("th", {scope: "row"}, name), h("td", {id, title: text}, text));
  return h("section", {id: "result", class: old ? "old" : null},
    h("h2", {}, "Latest result ", h("small", {id: "age"}, state.age_s < 2 ? "just now" : `${duration(state.age_s)} ago`)),
    h("div", {id: "label", class: `${labelSize(label)} ${result.label === null ? "withheld" : ""}`}, h("span", {}, label)),
    h("p", {id: "confidence"}, result.label === null ? because(result) : `${percent(result.confidence)} sure`),
    h("table", {class: "facts"}, h("tbody", {},
      fact("time", "Time", clock(result.time)),
      fact("exposures", "Exposures used", `${used} of ${exposures}`),
      state.has_gates && fact("gate", "Gate", gateFacts(result)))));
}

function scoresCard(state, result) {
  const {bits, outputs, validation} = state.about_model;
  const rows = bits
    ? Object.entries(result?.outputs ?? {}).map(([name, bit]) => [name, bit, String(bit)])
    : (result ? state.cycle.probabilities : []).map(([name, share]) => [name, share, percent(share)]);
  const why = result?.reason ? `None to show: ${because(result)}.` : "They come with a result.";
  const caveat = validation || bits ? "" : "This model was not validated, so these are rough.";
  return h("section", {},
    h("h2", {}, bits ? "Output bits" : "Likeliest classes"),
    h("table", {id: "scores"},
      bits ? head("Bit", "", "Value") : head("Class", h("span", {class: "ends"}, h("span", {}, "0"), h("span", {}, "100%")), "Probability"),
      h("tbody", {}, padded(rows.map(([name, share, text]) =>
        h("tr", {}, h("th", {scope: "row", title: name}, h("span", {}, name)), h("td", {}, meter(share)), h("td", {}, text))), outputs, 3))),
    hint(rows.length ? caveat : why));
}

function lightCard(state, result) {
  if (!result || !state.cycle.exposures_used) {
    return h("section", {id: "light-card"}, h("h2", {}, "Light"), h("p", {class: "empty"}, result ? "This result has no readings." : "Readings come with a result."));
  }
  const {cycle, about_model: model} = state;
  const shades = {"+": "#f4f6f8", "-": model.phase ? "#4a6078" : "#0b0e12", "0": "#0b0e12"};
  const pattern = (id, name, cells) => grid(id, name, cycle.grid_width, [...cells].map(value => shades[value]));
  const figure = (picture, caption) => h("figure", {}, picture, h("figcaption", {}, caption));
  const {specimen, input, speckle} = cycle;
  return h("section", {id: "light-card"},
    h("h2", {}, "Light"),
    h("div", {class: "pictures"},
      specimen && figure(
        grid("specimen", "Nearest recorded specimen", cycle.grid_width, specimen.shades.map(shade => `hsl(0 0% ${shade}%)`)),
        [h("b", {title: specimen.label}, specimen.label), "Nearest recorded specimen, not this object"]),
      input && figure(pattern("input", "Input", input), [model.objects ? "Simulated object" : "Input", input.includes(".") && "; hatched is not used"]),
      figure(pattern("mask", "Mask", cycle.mask), `Mask ${cycle.shown}; white is ${model.phase ? "+1" : "on"}`)),
    speckle
      ? figure(grid("speckle", "Speckle", Math.sqrt(speckle.length), speckle.map(level => `hsl(8 100% ${Math.min(90, 2 * Math.max(0, level))}%)`)), "The camera's pixels that the model reads")
      : figure(levelBars(cycle.levels, cycle.level_names), "What each detector read, of its full scale"));
}

// A point of the history is [seconds, correlation, light, rate, healings].
function trendsCard(state) {
  const points = column => state.history.map(point => [point[0], point[column]]);
  const live = (value, text) => h("small", {}, state.state === "unreachable" ? "not known" : value === null ? "not being measured" : text(value));
  const key = (kind, text) => h("span", {class: `key ${kind}`}, text);
  const limit = value => String(Number(value.toFixed(3)));
  return [
    h("h2", {}, "Drift ", live(state.field_correlation, value => `field correlation ${value.toFixed(3)}; 1 is fresh`)),
    trend({id: "drift", name: "Field correlation", points: points(1), range: [state.withhold_below - 0.01, 1], step: 0.01, height: 110,
      text: value => value.toFixed(2), limits: [[state.heal_below, "heal"], [state.withhold_below, "withhold"]],
      marks: state.history.filter(point => point[4] > 0).map(point => point[0])}),
    h("p", {class: "keys"}, key("heal", `heals below ${limit(state.heal_below)}`), key("withhold", `no labels below ${limit(state.withhold_below)}`),
      key("healed", "healed"), key("gap", "not measured")),
    h("h2", {}, "Light level ", live(state.light_level, value => `${percent(value)} of the model's`)),
    trend({id: "light", name: "Light level", points: points(2), range: [0.9, 1.1], step: 0.1, height: 60, text: percent}),
    h("h2", {}, "Results a second ", live(state.rate_per_s, value => value.toFixed(1))),
    trend({id: "rate", name: "Results a second", points: points(3), range: [0, 1], step: 1, height: 60, text: String})];
}

function recentCard(state) {
  const row = result => h("tr", {},
    h("td", {title: clock(result.time)}, clock(result.time, {})),
    result.label === null
      ? h("td", {colspan: 2, class: "withheld", title: result.detail}, `No label: ${because(result)}`)
      : [h("td", {title: result.label}, result.label), h("td", {}, percent(result.confidence))]);
  return [
    h("h2", {}, "Recent results ", h("small", {}, state.recent.length ? `up to seq ${state.recent[0].seq}` : "none since the device started")),
    h("table", {}, head(`Time, ${clock(Date.now()).split(" ").at(-1)}`, "Label", "Sure"), h("tbody", {}, padded(state.recent.map(row), RECENT_ROWS, 3)))];
}

function healthCard(state) {
  const latency = milliseconds => state.results ? `${milliseconds.toFixed(1)} ms` : "no result yet";
  const rows = [
    ["Model", state.model],
    ["Method", state.about_model.method],
    ["Results", count(state.results)],
    ["With no label", count(state.rejects)],
    ["Objects missed", count(state.missed_triggers)],
    ["Healings", count(state.heals)],
    ["Latency, median", latency(state.latency_p50_ms)],
    ["Latency, 99% within", latency(state.latency_p99_ms)],
    ["Waiting to be sent", count(state.outbox_depth)],
    ["Temperature", state.temperature_c === null ? "no sensor" : `${state.temperature_c.toFixed(1)} °C`]];
  return [
    h("h2", {}, "Health ", h("small", {}, "since the device started")),
    h("table", {class: "facts"}, h("tbody", {}, rows.map(([name, value]) => h("tr", {}, h("th", {scope: "row"}, name), h("td", {}, value)))))];
}

function validationCard({validation, classes = [], confusion}) {
  const sum = counts => counts.reduce((a, b) => a + b, 0);
  const cell = (rows, right, share) => h("td", {class: rows ? `${right ? "right" : "wrong"} ${share > 0.2 ? "many" : ""}` : null}, rows ? String(rows) : "");
  const row = (counts, i) => h("tr", {},
    h("th", {scope: "row", title: classes[i]}, classes[i]),
    h("td", {class: "recall"}, sum(counts) ? percent(counts[i] / sum(counts)) : ""),
    counts.map((rows, j) => cell(rows, i === j, rows / sum(counts))));
  const mistakes = classes.flatMap((truth, i) => confusion[i].map((rows, j) => [rows, truth, classes[j], i === j]))
    .filter(([rows, , , right]) => rows && !right)
    .sort(([a], [b]) => b - a)
    .slice(0, MISTAKES)
    .map(([rows, truth, given]) => h("li", {}, `${rows} × “${truth}” ${given === undefined ? "got no label" : `taken for “${given}”`}`));
  const turned = classes.some(name => name.length > 3) ? "turned" : null;
  return [
    h("h2", {}, "Validation ", h("small", {}, "in training, not live")),
    hint(validation ? `${validation}.` : "This model was not validated.", classes.length > 0 && " True classes run down, and the labels that they got run across."),
    h("ul", {"aria-label": "Commonest mistakes"}, mistakes),
    classes.length > 0 && h("div", {class: "scroll", tabindex: 0, role: "region", "aria-label": "Confusion matrix"}, h("table", {id: "confusion"},
      head("True class", "Right", ...classes.map(name => h("span", {class: turned, title: name}, name)), h("i", {class: turned}, "no label")),
      h("tbody", {}, confusion.map(row))))];
}

let spokenKind = "";

/** The figures in an alarm change while it lasts, and a screen reader must hear it only once. */
function announce(alarm) {
  const kind = alarm.replace(/[\d.,]+/g, "");
  if (kind !== spokenKind) {
    spokenKind = kind;
    byId("alarm").textContent = alarm;
  }
}

function showHeader(state, notice, alarm) {
  document.title = `${state.state === "running" && !alarm ? "" : `${alarm && state.state === "running" ? "alarm" : state.state} · `}${state.device} · specklet`;
  document.body.className = state.state;
  setText(byId("device"), state.device);
  setText(byId("state"), state.state);
  byId("simulated").hidden = !state.simulated;
  byId("notice").className = alarm ? "alarm" : "";
  show("notice", notice.split("`").map((text, i) => i % 2 ? h("code", {}, text) : text));
  announce(alarm);
}

let validatedModel = null;

function showCards(state) {
  const result = state.state === "unreachable" ? undefined : state.recent[0];
  show("now", resultCard(state, result), scoresCard(state, result), lightCard(state, result));
  show("trends", trendsCard(state));
  show("recent", recentCard(state));
  show("health", healthCard(state));
  if (state.model !== validatedModel) {
    validatedModel = state.model;
    byId("validation").replaceChildren(h("div", {}, validationCard(state.about_model)));
  }
}

let last = null;

function showUnreachable() {
  const alarm = "The device does not answer.";
  const state = {device: "specklet", ...last?.state, state: "unreachable"};
  const since = last ? ` The grey figures are from ${clock(last.time)}, ${duration((Date.now() - last.time) / 1000)} ago.` : "";
  showHeader(state, alarm + since, alarm);
  if (last) {
    showCards(state);
  }
}

async function refresh() {
  const state = await fetch("state", {signal: AbortSignal.timeout(TIMEOUT_MS)}).then(answer => answer.json()).catch(() => null);
  setTimeout(refresh, REFRESH_MS);
  if (state) {
    last = {state, time: Date.now()};
    showHeader(state, state.alarm ?? STATES[state.state], state.alarm ?? "");
    showCards(state);
  } else {
    showUnreachable();
  }
}

refresh();
