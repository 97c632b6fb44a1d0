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

const notices = new Map();

/** A message above the lyrics. It stays until its source clears it, or the user closes it. */
export function showNotice(source, message = "") {
  if ((notices.get(source)?.message ?? "") === message) return;
  notices.set(source, { message, open: Boolean(message) });
  drawNotices();
}

export function closeNotices() {
  for (const notice of notices.values()) notice.open = false;
  drawNotices();
}

function drawNotices() {
  const shown = [...notices.values()].filter(({ open }) => open);
  byId("notice-text").replaceChildren(...shown.map(({ message }) => element("p", {}, message)));
  byId("notice").hidden = !shown.length;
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

/** A click on one of its buttons leaves the caret, the selection and a phone's keyboard as they are. */
export function leaveFocus(container) {
  container.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
}

export const hint = (text) => element("p", { class: "hint" }, text);
