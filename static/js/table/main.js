// The table screen. The server sends whole views; this only draws them and sends clicks back.

import "../buttons.js";
import "./keys.js";
import { Connection } from "../connection.js";
import { showCountdowns } from "../play-time.js";
import { Chat } from "./chat.js";
import { Controls } from "./controls.js";
import { setUpFrame } from "./frame.js";
import { Stage } from "./stage.js";

const table = Number(document.body.dataset.table);
const member = Number(document.body.dataset.member);

const connection = new Connection(`/ws/tables/${table}/`, (message) =>
  message.type === "chat" ? chat.take(message) : stage.hear(message),
);
const stage = new Stage(table, member, new Controls(connection));
const chat = new Chat(connection, member);

setUpFrame();
document.addEventListener("htmx:afterSwap", showCountdowns);
