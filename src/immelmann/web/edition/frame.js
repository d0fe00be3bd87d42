// A frame holds one page. The page's links, title and requests all pass through here to the shell.

import { h } from "../static/js/dom.js";
import { engine } from "./loading.js";

/**
 * @typedef {object} ShellNavigation
 * @property {(address: URL) => string} linkTo gives a link that also works in another tab.
 * @property {(address: URL) => void} assign
 * @property {(address: URL) => void} replace
 * @property {() => void} reload
 * @property {(address: URL) => void} rename
 * @property {(scrolled: number) => void} noteScroll
 * @property {(address: URL) => void} download
 */

/** Safari limits how often the history may be written, so the scrolling is noted only after this many milliseconds. */
const SCROLL_PAUSE = 300;
/** A page is laid out at this width for printing, which fits both A4 and Letter. */
const PRINTED_WIDTH = "700px";

/**
 * Return the link that an event is on, with the address that it leads to. A link to another site gives null.
 * @param {Event} event
 * @param {URL} base is the address of the link's page.
 */
function linkUnder(event, base) {
  const link = /** @type {Element} */ (event.target).closest?.("a[href]");
  const href = link?.getAttribute("href") ?? "";
  if (!link || !/^(\.\/|[?#])/.test(href)) return null;
  return { link, address: new URL(href.replace(/^\.(\/#)?/, ""), base) };
}

/**
 * Put off a press on a button until the page's scripts have come, since it would be lost until then.
 * @param {Window} page
 */
function holdEarlyPress(page) {
  /** @type {HTMLButtonElement | undefined} */
  let pressed;
  const hold = (/** @type {Event} */ event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed?.removeAttribute("aria-busy");
    pressed = button;
    pressed.setAttribute("aria-busy", "true");
  };
  const release = () => {
    page.removeEventListener("click", hold, true);
    pressed?.removeAttribute("aria-busy");
    pressed?.click();
  };
  page.addEventListener("click", hold, true);
  // The page's own listeners to this event must run first.
  page.addEventListener("pageshow", () => setTimeout(release), { once: true });
}

/**
 * @param {string} html
 * @param {URL} address
 * @param {number | undefined} scrolled says how far down the page was when the player last left it.
 * @param {ShellNavigation} navigation
 */
export function makeFrame(html, address, scrolled, navigation) {
  const element = h("iframe", { id: "page", title: "Immelmann", src: `page.html${address.hash}` });
  const inside = () => /** @type {Window} */ (element.contentWindow);
  /** @type {Set<() => void>} */
  const watches = new Set();
  let scrollTimer = 0;

  /** @type {Shell} */
  const shell = {
    ...engine,
    here: () => address,
    assign: (next) => navigation.assign(new URL(next, address)),
    replace: (next) => navigation.replace(new URL(next, address)),
    reload: navigation.reload,
    rename(next) {
      address = new URL(next, address);
      navigation.rename(address);
    },
    watch(game, onMessage, onClose) {
      const stop = engine.watch(game, onMessage, onClose);
      watches.add(stop);
      return () => watches.delete(stop) && stop();
    },
  };

  /** The browser itself opens a link in another tab, or copies it, so it must hold the shell's form of the address. */
  function prepareLink(/** @type {Event} */ event) {
    const found = linkUnder(event, address);
    if (found && !found.link.hasAttribute("download"))
      found.link.setAttribute("href", navigation.linkTo(found.address));
  }

  function followLink(/** @type {MouseEvent} */ event) {
    const found = linkUnder(event, address);
    if (!found || event.defaultPrevented) return;
    const isFile = found.link.hasAttribute("download");
    const elsewhere = found.link.hasAttribute("target") || event.ctrlKey || event.metaKey || event.shiftKey;
    if (elsewhere && !isFile) return;
    event.preventDefault();
    if (isFile) navigation.download(found.address);
    else navigation.assign(found.address);
  }

  function copyTitle() {
    const title = element.contentDocument?.title;
    if (!title || title === document.title) return;
    document.title = title;
    element.title = title;
  }

  function noteScrollSoon() {
    clearTimeout(scrollTimer);
    scrollTimer = setTimeout(() => navigation.noteScroll(inside().scrollY), SCROLL_PAUSE);
  }

  /** The browser would print only as much of a frame as is in view, so the usual keys print the page itself. */
  function printOnKeys(/** @type {KeyboardEvent} */ event) {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    inside().print();
  }

  /** page.js calls this, before any of the page exists. */
  function begin() {
    const page = inside();
    holdEarlyPress(page);
    for (const kind of ["pointerdown", "contextmenu", "click"]) page.addEventListener(kind, prepareLink, true);
    page.addEventListener("click", followLink);
    page.addEventListener("scroll", noteScrollSoon);
    page.addEventListener("keydown", printOnKeys);
    page.addEventListener("load", () => scrolled !== undefined && page.scrollTo(0, scrolled));
    new MutationObserver(copyTitle).observe(page.document.head, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    if (!document.querySelector("dialog[open]")) page.focus();
    return html;
  }

  Object.assign(element, { shell, begin });
  return {
    element,
    address: () => address,
    scrolled: () => inside().scrollY,

    /**
     * Move to another place on the same page.
     * @param {URL} next
     * @param {number} [down] says how far down the player was when he last left that place.
     */
    moveTo(next, down) {
      address = next;
      // A page that is still loading must not then go back to the place that he has just left.
      scrolled = down;
      inside().location.replace(new URL(next.hash || "#", inside().location.href));
      if (down !== undefined) inside().scrollTo(0, down);
    },

    /** Make the frame as tall as its page, so that printing from the browser's menu gives all of it. */
    unroll() {
      element.style.width = PRINTED_WIDTH;
      element.style.height = `${inside().document.documentElement.scrollHeight}px`;
    },
    rollUp: () => element.removeAttribute("style"),

    close() {
      clearTimeout(scrollTimer);
      for (const stop of watches) stop();
    },
  };
}
