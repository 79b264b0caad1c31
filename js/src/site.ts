// Runs on the pages of a class's site, where a reload starts a new kernel. A widget saved in the
// notebook then never arrives, and Jupyter would go on saying "Loading widget...".
const WITHOUT_VIEW = /^(Loading widget|Error displaying widget: model not found)/;
const ADVICE =
  "To bring this back, run this cell and any above it: click each, and press Shift+Enter.";

// One that is really loading gets a second. If it takes longer, it still replaces the advice.
let waiting: Element[] = [];
setInterval(() => {
  const outputs = [...document.querySelectorAll(".jp-OutputArea-output:not(:has(*))")].filter(
    (output) => WITHOUT_VIEW.test(output.textContent ?? ""),
  );
  for (const output of outputs) if (waiting.includes(output)) output.textContent = ADVICE;
  waiting = outputs;
}, 1000);
