// The entry of the second thread.

import { serveOrder } from "../adapters/threads/worker-thread";
import { answerInBatches } from "../application/project/batches";
import { createServices } from "./container";
import { systemHost } from "./host";
import "../domain/doctor/findings";
import "../domain/symbols/api/module-api";
import "../domain/symbols/graph/overview";

void serveOrder(async (cwd, order, takeKey) =>
  answerInBatches(await createServices({ host: { ...systemHost(), cwd } })("projects"), order, takeKey),
);
