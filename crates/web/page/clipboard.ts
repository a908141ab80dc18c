// Copies text, or hands it to the user to copy.

/** False where the browser has no clipboard, as on a page served over plain HTTP, or refuses it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function fieldToCopy(label: string, value: string): HTMLInputElement | HTMLTextAreaElement {
  const field = document.createElement(value.includes("\n") ? "textarea" : "input");
  return Object.assign(field, { value, readOnly: true, ariaLabel: label });
}
