import { render } from "preact";

render(<h1>HerdSim</h1>, document.getElementById("app") as HTMLElement);
