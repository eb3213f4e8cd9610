import { render } from "preact";

import { App } from "./app";
import { followAddress } from "./address";

followAddress();
render(<App />, document.getElementById("page") ?? document.body);
