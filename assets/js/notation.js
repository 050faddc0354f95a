import { all } from "./dom.js";
import { significant } from "./numbers.js";

/** Read λ out on the scale of the course's textbook, from the factors that Python gave. @param {import("./page.js").Page} page */
export function readOutLambda(page) {
  for (const line of all("[data-book-factors]", page.root)) {
    const penalties = JSON.parse(line.dataset.bookFactors);
    const show = () => {
      const { penalty, l1 } = page.settings.state;
      const share = penalty === "enet" ? l1 : Number(penalty === "lasso");
      const book = penalties[share === 0 ? "ridge" : share === 1 ? "lasso" : "enet"];
      const [lasso, ridge] = [share * book.factors[0], (1 - share) * book.factors[1]];
      const mix = lasso && ridge ? ` and ${book.mix_name} = ${significant((book.mix_weights_ridge ? ridge : lasso) / (lasso + ridge), 3)}` : "";
      line.textContent = `In ${book.name}, ${book.lambda_name} = ${significant((page.current("lam") ?? 0) * (lasso + ridge), 3)}${mix}`;
    };
    page.settings.watch(["lam", "penalty", "l1"], show);
    page.derived.watch(["lam"], show);
  }
}
