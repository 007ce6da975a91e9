import { el, find } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/** Makes a button ask for a file of the kinds in its `data-accept`. @param {string} selector @param {(text: string) => Promise<unknown>} take */
export function onFileChosen(selector, take) {
  const button = find(selector);
  const input = el("input", { type: "file", accept: button.dataset.accept, hidden: true });
  button.after(input);
  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files ?? [];
    try {
      if (file) await take(await file.text());
    } catch (error) {
      toast(`${file.name}: ${/** @type {Error} */ (error).message}`, { error: true });
    }
    input.value = "";
  };
}
