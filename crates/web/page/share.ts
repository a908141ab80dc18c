// The share button.

import { copy, fieldToCopy } from "./clipboard.js";
import { count } from "./dom.js";
import { fragmentFor } from "./link.js";
import { Refusal, tell } from "./notice.js";
import { withoutSecrets } from "./secrets/index.js";
import { BOX_NAMES } from "./work.js";
import type { Work } from "./work.js";

export async function share(whole: Work): Promise<void> {
  const { work, count: leftOut, slip } = withoutSecrets(whole);
  // A link cannot be taken back, so a guess is not good enough for one.
  if (slip) {
    const place = `${BOX_NAMES[slip.box]}, near line ${String(slip.line)}`;
    throw new Refusal(`No link was made, as it might give away a secret. First correct the YAML in ${place}.`);
  }
  const fragment = await fragmentFor(work);
  // The path of a file names the user's folders, and opens on no other machine.
  const isFile = location.protocol === "file:";
  if (!isFile) history.replaceState(history.state, "", fragment);
  const link = isFile ? fragment : location.href;
  const sentences = [
    (await copy(link)) ? "The link was copied." : "Copy this link.",
    ...(isFile ? ["To open it, add it to the end of any playground's address."] : []),
    "Whoever has it can read the work.",
    ...(leftOut > 0 ? [`Left out of it: ${count(leftOut, "secret value")}.`] : []),
  ];
  const field = fieldToCopy("Link", link);
  tell(sentences.join(" "), field);
  field.focus();
  field.select();
}
