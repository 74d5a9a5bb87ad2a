// The entry of the thread that checks files for changes. It is bundled alone, since it helps only if it starts at once.
import fs from "node:fs";
import { FsReader } from "../adapters/filesystem/fs-reader";
import { serveVersions } from "../adapters/threads/version-thread";

serveVersions((root) => new FsReader(fs, root));
