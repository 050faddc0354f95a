const PASTED = "Pasted table";

/** Hands `take` each file that is chosen, dropped on the page or pasted. @param {(file: Blob, name: string) => void} take */
export function offerFiles(take) {
  const chooser = /** @type {HTMLInputElement} */ (document.getElementById("file"));
  const pasted = /** @type {HTMLTextAreaElement} */ (document.getElementById("pasted"));
  document.getElementById("choose-file").onclick = () => chooser.click();
  document.getElementById("use-pasted").onclick = () => take(new Blob([pasted.value]), PASTED);
  chooser.onchange = () => {
    const file = chooser.files[0];
    if (file) take(file, file.name);
    chooser.value = ""; // so that the same file can be chosen again once it is mended
  };
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer.files[0];
    if (!file) return;
    event.preventDefault();
    take(file, file.name);
  });
  addEventListener("paste", ({ clipboardData }) => {
    if (document.activeElement.matches("textarea, input[type=text]")) return;
    const [file, text] = [clipboardData.files[0], clipboardData.getData("text/plain")];
    if (file && !(text && file.type.startsWith("image/"))) take(file, file.name); // a spreadsheet adds a picture of its cells
    else if (text.trim()) take(new Blob([text]), PASTED);
  });
}
