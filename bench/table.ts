import { rounded } from "./programs";

export type Row = [measure: string, ours: number, unit: string, peer?: [name: string, theirs: number]];

export function printTable(rows: Row[]): void {
  console.log("\n| Measure | akan-kit | Against | Ratio |\n|---|--:|--:|--:|");
  for (const [measure, ours, unit, peer] of rows) {
    const against = peer ? [`${peer[0]}, ${rounded(peer[1])} ${unit}`, (ours / peer[1]).toFixed(2)] : ["", ""];
    console.log(`| ${[measure, `${rounded(ours)} ${unit}`, ...against].join(" | ")} |`);
  }
}
