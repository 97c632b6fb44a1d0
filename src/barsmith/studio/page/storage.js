// What outlasts a reload. It stays in this browser.

import { showStatus } from "./dom.js";

export function loadStored(name) {
  try {
    return JSON.parse(localStorage.getItem(`barsmith.${name}`));
  } catch {
    return null; // storage is turned off, which `store` reports
  }
}

export function store(name, value) {
  try {
    localStorage.setItem(`barsmith.${name}`, JSON.stringify(value));
  } catch {
    showStatus("this browser cannot store the draft; use Save to keep it", "error");
  }
}
