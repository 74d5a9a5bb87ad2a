export * from "./potCard";
