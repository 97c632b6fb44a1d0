// What outlasts a reload. It stays in this browser.

import { say } from "./dom.js";

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`barsmith.${name}`));
  } catch {
    return null; // storage is turned off, which `keep` reports
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`barsmith.${name}`, JSON.stringify(value));
  } catch {
    say("this browser cannot store the draft; use Save to keep it", "error");
  }
}
