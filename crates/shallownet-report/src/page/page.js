for (const figure of document.querySelectorAll(".replay")) {
  const moments = [...figure.querySelectorAll(".moment")];
  const [button, slider, output] = figure.querySelector(".controls").children;
  const last = moments.length - 1;
  let timer = null;

  const show = (step) => {
    slider.value = step;
    moments.forEach((moment, at) => moment.setAttribute("display", at === step ? "inline" : "none"));
    output.textContent = moments[step].dataset.label.replaceAll(" | ", "\n");
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  };
  const advance = () => {
    show(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last) pause();
  };
  const play = () => {
    if (slider.valueAsNumber === last) show(0);
    // Any replay takes about ten seconds, but a short one never drags.
    timer = setInterval(advance, Math.min(900, 10000 / last));
    button.textContent = "Pause";
  };

  button.addEventListener("click", () => (timer === null ? play() : pause()));
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  button.parentElement.hidden = false;
  // Room for the longest label keeps the page below still.
  const lines = moments.map((moment) => moment.dataset.label.split(" | ").length);
  output.style.minHeight = `${1.5 * Math.max(...lines)}em`;
  show(last);
}
