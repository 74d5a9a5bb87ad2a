import { AkanApp } from "akanjs/server/akanApp";

void new AkanApp().start();
