// Everything that a user wrote reaches the document through these, as text and never as markup.

export function find<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function button(label: string, press: () => void, className = ""): HTMLElement {
  const made = element("button", className, label);
  made.addEventListener("click", press);
  return made;
}

/** If `change` removes or hides what has the focus, it goes to `nextId` or the verdict, and not to the top of the page. */
export function keepingFocus(change: () => void, nextId = "summary"): void {
  const focused = document.activeElement;
  change();
  const isShown = (candidate: Element): boolean => candidate.isConnected && !candidate.closest("[hidden]");
  if (!focused || isShown(focused)) return;
  [nextId, "summary"].map((id) => find(id, HTMLElement)).find(isShown)?.focus({ preventScroll: true });
}

export function count(number: number, noun: string): string {
  return `${String(number)} ${noun}${number === 1 ? "" : "s"}`;
}

const MOST_ITEMS_AT_ONCE = 100;

/** Shows the first items, and a button for the next. Thousands at once would make typing slow. */
export function fillList(list: HTMLElement, items: (() => HTMLElement)[]): void {
  const showFrom = (start: number): void => {
    const end = start + MOST_ITEMS_AT_ONCE;
    list.append(...items.slice(start, end).map((make) => make()));
    if (end >= items.length) return;
    const more = element("li", "more");
    const showMore = (): void => {
      more.remove();
      showFrom(end);
      list.children[end]?.querySelector("button")?.focus();
    };
    more.append(button(`Show more (${String(items.length - end)} left)`, showMore));
    list.append(more);
  };
  list.replaceChildren();
  showFrom(0);
}
