// Holds the library for backend.js, and answers its requests.

import { initSync, Page } from "./cubesift.js";

/** @type {Page | undefined} */
let page;

/** @type {(token: string) => boolean} */
function isRevoked(token) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", token, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

onmessage = ({ data: { module, route, input, token } }) => {
  const cubesiftReport = (/** @type {string} */ report) => {
    postMessage({ report });
    return isRevoked(token);
  };
  Object.assign(globalThis, { cubesiftReport });
  try {
    initSync({ module });
    page ??= new Page(crypto.getRandomValues(new BigUint64Array(1))[0]);
    postMessage({ answer: page.answer(route, JSON.stringify(input ?? {})) });
  } catch (error) {
    console.warn(error);
    postMessage({});
  }
};
