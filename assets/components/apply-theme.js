import { colours, element } from "../js/dom.js";
import theme from "./theme.js";

// Browsers take fonts from the document only, never from a shadow root.
document.head.append(element("style", {}, theme.fontFaces));
Object.assign(colours, theme.colours);
