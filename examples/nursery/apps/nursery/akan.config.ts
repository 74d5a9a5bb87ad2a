import type { AppConfig } from "akanjs";

const config: AppConfig = {
  native: {
    appName: "Greenleaf Nursery",
    appId: "kr.greenleaf.nursery",
    version: "0.1.0",
    buildNum: 1,
  },
};

export default config;
