import { options, render } from "preact";

import { App } from "./app";
import { followAddress } from "./address";

// Effects would wait for a frame. On a busy machine, a key or a dropped file can come sooner.
options.requestAnimationFrame = (effects) => queueMicrotask(effects);

followAddress();
render(<App />, document.getElementById("page") ?? document.body);
