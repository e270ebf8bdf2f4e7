// The table screen. The server sends whole views; this only draws them and sends clicks back.

import "../buttons.js";
import { Connection } from "../connection.js";
import { showCountdowns } from "../play-time.js";
import { Controls } from "./controls.js";
import { setUpFrame } from "./frame.js";
import { Stage } from "./stage.js";

const { table, member } = document.body.dataset;

const connection = new Connection(`/ws/tables/${table}/`, (message) => stage.hear(message));
const stage = new Stage(Number(table), Number(member), new Controls(connection));

setUpFrame();
document.addEventListener("htmx:afterSwap", showCountdowns);
