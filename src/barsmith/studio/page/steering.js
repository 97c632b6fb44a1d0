// The controls. Tabs share them, and each stores only the field that it changes.

import { byId } from "./dom.js";
import { followStored, loadStored, store } from "./storage.js";

const form = byId("controls");
const fields = form.elements;
const WORDING = ["brief", "topic", "use", "end", "flow"];
let chosen = {}; // only the fields that were touched

function show(values) {
  chosen = values ?? {};
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = Boolean(chosen[field.name]);
    else if (field.name && field.value !== (chosen[field.name] ?? field.defaultValue)) {
      field.value = chosen[field.name] ?? field.defaultValue;
    }
  }
  byId("density-value").textContent = chosen.density ? Number(chosen.density).toFixed(2) : "auto";
  // These steer every line, even while the controls are out of sight.
  const active = WORDING.filter((name) => chosen[name]?.trim()).length;
  for (const badge of document.querySelectorAll(".steered")) badge.textContent = active || "";
  form.dispatchEvent(new Event("steer"));
}

function setControl(name, value) {
  show({ ...chosen, ...loadStored("steering"), [name]: value });
  store("steering", chosen);
}

export const onSteer = (listener) => form.addEventListener("steer", listener);

export function setUpSteering() {
  followStored("steering", show);
  addEventListener("input", ({ target }) => {
    if (target.form === form) setControl(target.name, target.type === "checkbox" ? target.checked : target.value);
  });
  byId("density-reset").addEventListener("click", () => setControl("density", undefined));
  form.addEventListener("submit", (event) => event.preventDefault());
}

/** In beats a minute. It is the default while the field holds no valid one. */
export const tempo = () => Number(fields.tempo.validity.valid ? fields.tempo.value : fields.tempo.defaultValue);

export const cleanOptions = () => ({ mute: Boolean(chosen.mute), strict: Boolean(chosen.strict) });

/** The settings as the server takes them, or null after pointing out a wrong one. */
export function steering() {
  const wrong = form.querySelector("input:invalid");
  if (wrong) {
    wrong.reportValidity(); // its "invalid" event opens the controls
    return null;
  }
  const { fewest, most } = fields;
  const range = [fewest.value || fewest.min, most.value || most.max].map(Number).sort((a, b) => a - b);
  return {
    ...Object.fromEntries(WORDING.map((name) => [name, fields[name].value.trim()])),
    use: fields.use.value.split(",").map((phrase) => phrase.trim()).filter(Boolean),
    scheme: fields.scheme.value,
    bars: Number(fields.bars.value),
    syllables: (fewest.value || most.value) && !fields.flow.value.trim() ? range : null,
    density: chosen.density ? Number(chosen.density) : null,
  };
}
