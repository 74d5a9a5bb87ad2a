// The entry of the thread that looks at files. It is bundled by itself, since it helps only if it starts at once.
import fs from "node:fs";
import { FsReader } from "../adapters/filesystem/fs-reader";
import { serveVersions } from "../adapters/threads/version-thread";

serveVersions((root) => new FsReader(fs, root));
