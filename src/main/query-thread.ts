// The entry of the second thread.
import { serveOrder } from "../adapters/threads/worker-thread";
import { Shelf } from "../domain/project/shelf";
import { shelve } from "../domain/project/shelf-writer";
import { createServices } from "./container";
import { systemHost } from "./host";
import "../domain/doctor/findings";
import "../domain/symbols/api/module-api";
import "../domain/symbols/graph/overview";

void serveOrder(async (cwd, { query, shelves }, takeKey) => {
  const projects = await createServices({ host: { ...systemHost(), cwd } })("projects");
  projects.memo.shelves.push(...shelves.map((data) => new Shelf(data)));
  (await projects.open()).answerEach(query, takeKey);
  return shelve(projects.memo, projects.memo.questions.keys())?.data;
});
