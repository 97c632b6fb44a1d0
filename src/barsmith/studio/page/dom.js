// Builds elements. Strings only ever become text nodes, so lyrics cannot become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

export function button(attributes, onClick, ...children) {
  const made = element("button", attributes, ...children);
  made.addEventListener("click", onClick);
  return made;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function showStatus(message, kind = "") {
  byId("status").textContent = message;
  byId("status").className = kind;
}

export function showError(error) {
  if (error.name !== "AbortError") showStatus(error.message, "error");
}

/** Arrow keys move among a container's buttons. */
export function focusByArrowKeys(container) {
  const steps = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
  container.addEventListener("keydown", (event) => {
    const buttons = [...container.querySelectorAll("button")];
    if (!(event.key in steps) || !buttons.includes(event.target)) return;
    event.preventDefault();
    buttons.at((buttons.indexOf(event.target) + steps[event.key]) % buttons.length).focus();
  });
}
