import { parse } from "dotenv";
import type { EnvReader } from "../../application/ports/formats";

export const dotenvReader: EnvReader = { parse: (text) => parse(text) };
