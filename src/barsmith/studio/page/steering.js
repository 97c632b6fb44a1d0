// The controls that steer the writer.

import { byId } from "./dom.js";
import { store, loadStored } from "./storage.js";

const form = byId("controls");
const fields = form.elements;
let chosen = loadStored("steering") ?? {}; // only the fields that were touched

function remember(values) {
  chosen = values;
  byId("density-value").textContent = chosen.density ? Number(chosen.density).toFixed(2) : "auto";
  store("steering", chosen);
}

export function setUpSteering() {
  for (const [name, value] of Object.entries(chosen)) fields[name].value = value;
  remember(chosen);
  form.addEventListener("input", ({ target }) => remember({ ...chosen, [target.name]: target.value }));
  form.addEventListener("reset", () => remember({}));
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("steering").open = matchMedia("(width >= 60rem)").matches;
}

/** The settings as the server takes them, or null after pointing out a wrong one. */
export function steering() {
  if (!form.checkValidity()) {
    byId("steering").open = true;
    form.reportValidity();
    return null;
  }
  const range = [fields.fewest.value, fields.most.value].filter(Boolean).map(Number);
  return {
    scheme: fields.scheme.value,
    bars: Number(fields.bars.value),
    topic: fields.topic.value,
    syllables: range.length ? [Math.min(...range), Math.max(...range)] : null,
    density: chosen.density ? Number(chosen.density) : null,
  };
}
