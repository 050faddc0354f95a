window.stopwatch = {
  /** When the first figure was drawn, its handles in place, counted from the start of navigation. */
  ready: new Promise((resolve) => {
    const look = () => {
      const { started } = document.documentElement?.dataset ?? {};
      const figures = [...document.querySelectorAll("[data-figure]")];
      const waiting = (box) => box.offsetParent && box.getBoundingClientRect().top < innerHeight && !("drawn" in box.dataset);
      if (started === "" && !figures.some(waiting)) resolve(performance.now());
      else requestAnimationFrame(look);
    };
    look();
  }),

  /** Move a control to a value that it has not had, and time the page until all that follows is painted. */
  async move(control) {
    const began = performance.now();
    if (control.type === "range") {
      const share = control.valueAsNumber > (Number(control.min) + Number(control.max)) / 2 ? 0.3 : 0.7;
      control.value = Number(control.min) + share * (control.max - control.min);
      control.dispatchEvent(new Event("input"));
    } else if (control.tagName === "SELECT") {
      control.selectedIndex = (control.selectedIndex + 1) % control.options.length;
      control.dispatchEvent(new Event("change"));
    } else {
      control.click();
    }
    const asked = "working" in document.documentElement.dataset;
    do await probe.frame();
    while ("working" in document.documentElement.dataset);
    await new Promise((resolve) => setTimeout(resolve));
    const { field, reseed } = control.dataset;
    const value = control.matches("select, [type=radio]") ? `=${lab.settings.state[field]}` : "";
    return { name: (field ?? reseed) + value, asked, time: performance.now() - began };
  },
};
