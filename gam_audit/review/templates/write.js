// The fields are the truth. Dragging fills them in, and the marks are drawn from them.
const svg = document.querySelector(".drawing svg");
const plot = JSON.parse(svg.dataset.plot);
const notes = [...form.querySelectorAll(".note")];
const another = document.getElementById("another");
const marks = svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
const TAP = 4;
let active = notes[0], start;

const textOf = note => note.querySelector("textarea");
const isFilled = field => (field.type === "checkbox" ? field.checked : field.value.trim() !== "");
const isUsed = part => [...part.querySelectorAll("input, textarea")].some(isFilled);
const markerOf = (note, track) =>
  [...note.querySelectorAll(".marker")].find(marker => marker.dataset.feature === track.feature);
// What a probability table predicts can have a track, but is never marked.
const tracks = JSON.parse(svg.dataset.tracks).filter(track => markerOf(notes[0], track));
const boxOf = (marker, cell) =>
  [...marker.querySelectorAll("[type=checkbox]")].find(box =>
    cell.missing ? box.matches(".missing") : "level" in cell && box.dataset.level === cell.level);

function empty(part) {
  for (const field of part.querySelectorAll("input, textarea")) {
    if (field.type === "checkbox") field.checked = false;
    else field.value = "";
  }
}

// Along the stops of a curve, from position (0) to value (1) or back.
function convert(stops, x, from) {
  const i = Math.max(1, stops.findIndex((stop, k) => stop[from] >= x || k === stops.length - 1));
  const [a, b] = [stops[i - 1], stops[i]];
  const share = Math.min(1, Math.max(0, (x - a[from]) / (b[from] - a[from])));
  return a[1 - from] + share * (b[1 - from] - a[1 - from]);
}

// The stretches of a track that a marker's fields cover.
function spans(marker, track) {
  const [from, to] = [".low", ".high"].map(end => marker.querySelector(end)?.valueAsNumber ?? NaN);
  const ends = [isNaN(from) ? -Infinity : from, isNaN(to) ? Infinity : to];
  const [low, high] = [Math.min(...ends), Math.max(...ends)], ranged = !(isNaN(from) && isNaN(to));
  const covers = cell => {
    const slack = low < high ? 0.1 * (cell.high - cell.low) : -1e-9;
    return ranged && low < cell.high - slack && high > cell.low + slack;
  };
  const found = track.cells
    .filter(cell => ("low" in cell ? covers(cell) : boxOf(marker, cell)?.checked))
    .map(cell => [cell.start, cell.end]);
  if (ranged && track.stops.length) {
    const [a, b] = [low, high].map(value => convert(track.stops, value, 1));
    found.push([Math.min(a, (a + b) / 2 - 2), Math.max(b, (a + b) / 2 + 2)]);
  }
  return found;
}

function joined(stretches) {
  const whole = [];
  for (const [start, end] of stretches.sort((a, b) => a[0] - b[0])) {
    if (whole.length && start - whole.at(-1)[1] < 0.1) whole.at(-1)[1] = end;
    else whole.push([start, end]);
  }
  return whole;
}

function boxes(note) {
  const used = tracks.filter(track => isUsed(markerOf(note, track)));
  const common = (ours, theirs) =>
    ours.flatMap(([a, b]) => theirs.map(([c, d]) => [Math.max(a, c), Math.min(b, d)]))
      .filter(([a, b]) => b - a > 0.1);
  const along = (direction, whole) =>
    joined(used.filter(track => track.along === direction)
      .map(track => spans(markerOf(note, track), track)).reduce(common, [whole]));
  const [xs, ys] = [along("x", [plot[0], plot[2]]), along("y", [plot[1], plot[3]])];
  return used.length ? xs.flatMap(x => ys.map(y => [x, y])) : [];
}

function show() {
  marks.replaceChildren();
  for (const note of notes) {
    note.classList.toggle("active", note === active);
    note.querySelector(".clear").hidden = !isUsed(note);
    const left = textOf(note).maxLength - textOf(note).value.length;
    note.querySelector(".left").textContent = left < 100 ? `${left} characters left` : "";
    for (const [[x, right], [y, bottom]] of boxes(note)) {
      const rect = marks.appendChild(document.createElementNS(svg.namespaceURI, "rect"));
      const look = { x, y, width: right - x, height: bottom - y, class: note === active ? "mark own" : "mark" };
      for (const [name, value] of Object.entries(look)) rect.setAttribute(name, value);
    }
  }
  const open = notes.filter(note => !note.hidden);
  another.hidden = open.length === notes.length || !open.every(note => isFilled(textOf(note)));
  form.nothing.disabled = notes.some(note => isFilled(textOf(note)));
}

function edited(delay) {
  if (notes.some(isUsed)) form.nothing.checked = false;
  show();
  changed(delay);
}

// Fill in the active note from two corners. A tap on a level adds it or takes it away.
function select(from, to, tapped) {
  for (const track of tracks) {
    const marker = markerOf(active, track);
    const [a, b] = [from[track.along], to[track.along]].sort((p, q) => p - q);
    const touched = track.cells.filter(cell => cell.end > a && cell.start <= b);
    const ticks = touched.map(cell => boxOf(marker, cell)).filter(Boolean);
    if (tapped && tracks.length === 1 && ticks.length) {
      ticks[0].checked = !ticks[0].checked;
      continue;
    }
    empty(marker);
    for (const box of ticks) box.checked = true;
    let ends = touched.filter(cell => "low" in cell).flatMap(cell => [cell.low, cell.high]);
    if (track.stops.length && a <= track.stops.at(-1)[0]) {
      const step = Number(marker.dataset.step);
      ends = [a, b].map(at => Math.round(convert(track.stops, at, 0) / step) * step);
    }
    if (ends.length) {
      const digits = track.stops.length ? 12 : 5;
      marker.querySelector(".low").value = Number(Math.min(...ends).toPrecision(digits));
      marker.querySelector(".high").value = Number(Math.max(...ends).toPrecision(digits));
    }
  }
}

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const within = (value, low, high) => Math.min(high - 0.1, Math.max(low + 0.1, value));
  return { x: within(x, plot[0], plot[2]), y: within(y, plot[1], plot[3]) };
}
const isTap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < TAP;

svg.addEventListener("pointerdown", event => {
  if (event.button) return;
  start = pointOf(event);
  svg.setPointerCapture(event.pointerId);
  event.preventDefault();
});
svg.addEventListener("pointermove", event => {
  if (!start || isTap(start, pointOf(event))) return;
  select(start, pointOf(event), false);
  show();
});
svg.addEventListener("pointerup", event => {
  if (!start) return;
  const end = pointOf(event), tapped = isTap(start, end);
  select(start, tapped ? start : end, tapped);
  start = undefined;
  edited();
  // On a tablet this would raise the keyboard over the chart.
  if (event.pointerType === "mouse") textOf(active).focus({ preventScroll: true });
});
svg.addEventListener("pointercancel", () => {
  start = undefined;
  edited();
});

for (const note of notes) {
  note.addEventListener("input", () => edited(300));
  note.addEventListener("focusin", () => {
    active = note;
    show();
  });
  note.querySelector(".clear").addEventListener("click", () => {
    empty(note);
    note.hidden = note !== notes[0];
    active = notes.findLast(each => !each.hidden);
    edited();
  });
}
another.addEventListener("click", () => {
  active = notes.find(note => note.hidden);
  active.hidden = false;
  show();
  active.querySelector("input")?.focus();
});
form.nothing.addEventListener("change", () => {
  if (form.nothing.checked) notes.forEach(empty);
  edited();
  if (form.nothing.checked) form.requestSubmit();
});
form.addEventListener("leaving", event => {
  const wordless = notes.find(note => isUsed(note) && !isFilled(textOf(note)));
  if (wordless) remind(event, "A mark counts only with a sentence about it.", textOf(wordless));
  else if (!form.nothing.checked && !notes.some(isUsed)) remind(event, "This chart has no answer yet.");
});
document.addEventListener("keydown", event => {
  if (event.key === "Enter" && event.target.matches("input[type=number]")) {
    event.preventDefault();
    textOf(active).focus();
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  else if (isShortcut(event) && event.key.toLowerCase() === "n") form.nothing.click();
});
show();
