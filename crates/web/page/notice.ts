// The one line in which the page says what just happened.

import { button, element, find, keepingFocus } from "./dom.js";

const notice = find("notice", HTMLElement);

export function dismiss(): void {
  keepingFocus(() => {
    notice.replaceChildren();
  });
}

export function tell(text: string, ...more: HTMLElement[]): void {
  dismiss();
  notice.append(element("div", "", element("span", "", text), ...more, button("Dismiss", dismiss)));
}

/** An error whose message was written for the user. */
export class Refusal extends Error {}

/** Runs a step that can be refused, and tells the user if it is. */
export async function attempt(step: () => Promise<void> | void): Promise<void> {
  try {
    await step();
  } catch (error) {
    tell(error instanceof Refusal ? error.message : `That did not work: ${String(error)}`);
  }
}
