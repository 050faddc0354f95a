if (location.protocol === "file:") {
  addEventListener("DOMContentLoaded", () => {
    document.documentElement.classList.remove("arriving");
    document.querySelector("main").replaceChildren(/** @type {HTMLTemplateElement} */ (document.getElementById("from-disk")).content);
  });
}
