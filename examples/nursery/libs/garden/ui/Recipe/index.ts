export * from "./stageBadge";
