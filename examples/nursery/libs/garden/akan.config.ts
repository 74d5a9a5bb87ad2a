import type { LibConfig } from "akanjs";

const config: LibConfig = {};

export default config;
