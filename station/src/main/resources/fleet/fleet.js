import {h, setText, show} from "./dom.js";

const POLL_MS = 2000;
const GIVE_UP_MS = 10000;
const REASONS = {
  missing: "Still to come",
  never_issued: "Skipped in a crash; nothing was lost",
  outbox_full: "The outbox was full",
  disk_full: "The disk was full",
  damaged: "The outbox was damaged",
  too_large: "Too large for the broker",
  expired: "No longer in the device’s history",
  not_stored: "Never queued for a broker",
  state_lost: "The state folder was lost",
};
const STEP_NAMES = {60: "minute", 3600: "hour", 86400: "day (UTC)"};

const byId = id => document.getElementById(id);
const sum = (items, field) => items.reduce((total, item) => total + (Number(item[field]) || 0), 0);
const whole = value => Math.round(value).toLocaleString();
const decimal = (value, digits) => typeof value === "number"
  ? value.toLocaleString(undefined, {minimumFractionDigits: digits, maximumFractionDigits: digits})
  : "–";
const when = time => new Date(time).toLocaleString(undefined,
  {month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short"});

const element = (tag, className, ...children) => h(tag, {class: className}, ...children);

function showTotal(id, text, tone = "") {
  setText(byId(id), text);
  byId(id).className = tone;
}

function fillTable(id, rows, whenEmpty) {
  const headings = [...byId(id).parentElement.tHead.rows[0].cells];
  const cell = (content, column) =>
    h("td", {class: headings[column].className, "data-heading": headings[column].abbr || headings[column].textContent}, content);
  show(id, rows.length
    ? rows.map(row => h("tr", {}, row.map(cell)))
    : h("tr", {}, h("td", {class: "empty", colspan: headings.length}, whenEmpty)));
}

function age(time, now) {
  const seconds = Math.max(0, (Date.parse(now) - Date.parse(time)) / 1000);
  return seconds < 90 ? `${Math.round(seconds)} s ago` : when(time);
}

function badge(device, live) {
  if (!live || device.status === "unknown") {
    return element("span", "badge", "unknown");
  }
  if (device.status !== "online") {
    return element("span", "badge down", device.status);
  }
  const tones = new Map([["running", "good"], ["fault", "down"], ["degraded", "down"]]);
  return element("span", `badge ${tones.get(device.state) ?? "busy"}`, device.state ?? "online");
}

function showDevices(state, devices) {
  // Without the broker nothing is known of the present, and of a device that is down only its past.
  const live = state.problem === null;
  const isUp = device => live && device.status === "online";
  const up = devices.filter(isUp);
  const flagged = (count, tone) => element("span", count ? tone : "", whole(count));
  showTotal("up", live ? `${up.length} of ${devices.length}` : "–", live && up.length < devices.length ? "bad" : "");
  showTotal("rate", live ? decimal(sum(up, "rate"), 1) : "–");
  showTotal("stored", whole(sum(devices, "stored")));
  [["open-alarms", "alarms", "bad"], ["missing", "missing", "warn"], ["lost", "lost", "bad"]].forEach(([id, field, tone]) =>
    showTotal(id, whole(sum(devices, field)), sum(devices, field) ? tone : ""));
  fillTable("devices", devices.map(device => [
    element("span", "", device.device, element("small", "dim", device.simulated ? " simulated" : "")),
    badge(device, live),
    decimal(isUp(device) ? device.rate : null, 1),
    decimal(isUp(device) ? device.correlation : null, 2),
    whole(device.stored),
    flagged(device.missing, "warn"),
    flagged(device.lost, "bad"),
    device.model ?? "–",
    device.heard ? age(device.heard, state.now) : "not yet",
  ]), "No device has been heard yet. One appears here as soon as it publishes to this broker.");
}

function showAlarms(alarms) {
  const items = alarms.map(alarm => element("li", alarm.cleared ? "dim" : "open",
    element("b", "", alarm.device), alarm.text,
    element("small", "", alarm.cleared ? `ended ${when(alarm.cleared)}` : `since ${when(alarm.raised)}`)));
  const calm = alarms.every(alarm => alarm.cleared) ? [element("li", "empty", "No alarm is open.")] : [];
  show("alarms", [...calm, ...items]);
}

function showGaps(gaps) {
  fillTable("gaps", gaps.map(gap => [
    gap.device,
    Object.hasOwn(REASONS, gap.reason) ? REASONS[gap.reason] : gap.reason,
    gap.epoch,
    gap.first_seq === gap.last_seq ? `${gap.first_seq}` : `${gap.first_seq} to ${gap.last_seq}`,
    whole(gap.last_seq - gap.first_seq + 1),
    when(gap.noted),
  ]), "Every number that a device is known to have given out has its result.");
}

/** The least of 1, 2 or 5 times a power of ten that is no less than the value. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return [1, 2, 5, 10].map(factor => factor * power).find(round => round >= value);
}

function showChart(chart) {
  const names = [...chart.labels, "other labels", "no label"];
  const classes = [...chart.labels.keys(), "other", "rejected"].map(series => `series-${series}`);
  const {width, height} = byId("chart").getBoundingClientRect();
  const [left, top, bottom] = [44, 8, height - 22];
  const stepWidth = (width - left) / chart.steps;
  const timeOf = step => new Date((chart.start_s + step * chart.step_s) * 1000);
  const daily = chart.step_s >= 86400;
  const tick = step => timeOf(step).toLocaleString(undefined,
    daily ? {month: "short", day: "numeric", timeZone: "UTC"} : {hour: "2-digit", minute: "2-digit"});

  const stacked = new Array(chart.steps).fill(0);
  const bars = chart.bars.filter(bar => bar.step < chart.steps).map(bar => ({...bar, top: stacked[bar.step] += bar.count}));
  const gridStep = roundUp(Math.max(...stacked) / 4);
  const lines = Math.max(1, Math.ceil(Math.max(...stacked) / gridStep));
  const y = count => bottom - count / (lines * gridStep) * (bottom - top);

  const grid = Array.from({length: lines + 1}, (_, line) => line * gridStep).flatMap(count => [
    h("line", {x1: left, x2: width, y1: y(count), y2: y(count)}),
    h("text", {x: left - 6, y: y(count) + 4, "text-anchor": "end"}, count.toLocaleString(undefined, {notation: "compact"})),
  ]);
  const every = chart.steps / (width < 600 ? 3 : 6);
  const ticks = stacked.map((_, step) => step).filter(step => step % every === 0)
    .map(step => h("text", {x: left + step * stepWidth, y: height - 5}, tick(step)));
  const rectangles = bars.map(bar => h("rect", {
    class: classes[bar.series], x: left + bar.step * stepWidth, y: y(bar.top),
    width: Math.max(1, stepWidth - 1), height: y(0) - y(bar.count),
  }, h("title", {}, `${tick(bar.step)}, ${names[bar.series]}: ${whole(bar.count)}`)));
  show("chart", [...grid, ...ticks, ...rectangles]);

  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  setText(byId("chart-note"), bars.length
    ? `Results in each ${STEP_NAMES[chart.step_s]}, by the devices’ clocks${daily ? "" : `, in ${zone} time`}.`
    : "No result has a time in this period.");
  const classOf = total => total.rejected ? "series-rejected" : classes[chart.labels.indexOf(total.name)] ?? "series-other";
  const inOrder = (a, b) => a.rejected - b.rejected || a.name.localeCompare(b.name, undefined, {numeric: true});
  show("legend", [...chart.totals].sort(inOrder).map(total => element("li", classOf(total),
    element("i", ""),
    total.rejected ? element("em", "", `no label: ${total.name.replaceAll("_", " ")}`) : element("span", "", total.name),
    element("span", "dim", whole(total.count)))));
}

function showChoices(devices) {
  const chosen = byId("device").value;
  const ids = devices.map(device => device.device).sort();
  show("device", [new Option("all devices", ""), ...ids.map(id => new Option(id, id))]);
  byId("device").value = chosen;
  byId("csv").href = chosen ? `results.csv?device=${chosen}` : "results.csv";
}

function showProblem(text, stale) {
  setText(byId("problem"), text ?? "");
  byId("problem").hidden = text === null;
  document.body.classList.toggle("stale", stale);
}

let shown = null;
let timer;
let latestRequest = 0;

async function refresh() {
  clearTimeout(timer);
  const request = ++latestRequest;
  const device = byId("device").value;
  const state = await fetch(`state?span=${byId("span").value}&device=${device}`, {signal: AbortSignal.timeout(GIVE_UP_MS)})
    .then(response => response.json())
    .catch(() => null);
  if (request !== latestRequest) {
    return;
  }
  timer = setTimeout(refresh, POLL_MS);
  if (state === null) {
    showProblem(`The collector does not answer.${shown ? ` What you see is from ${when(shown.now)}.` : ""}`, true);
    return;
  }
  shown = state;
  showProblem(state.problem && `${state.problem} Until it is connected, the collector cannot tell who is up.`, false);
  showChoices(state.devices);
  showDevices(state, state.devices.filter(each => !device || each.device === device));
  showAlarms(state.alarms);
  showChart(state.chart);
  showGaps(state.gaps);
  setText(byId("footer"), state.refused ? `Malformed messages refused: ${whole(state.refused)}. The collector’s log says why.` : "");
}

byId("device").onchange = refresh;
byId("span").onchange = refresh;
window.onresize = () => shown && showChart(shown.chart);
refresh();
