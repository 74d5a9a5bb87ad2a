import { attempt } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { type Credential, credential } from "../../domain/secrets/credentials";
import { KEY_MARK, possibleKeyLines, privateKeyLines } from "../../domain/secrets/private-keys";
import type { Lazy } from "../lazy";
import type { FileReader } from "../ports/files";
import type { Search } from "../ports/search";
import type { Secrets } from "./secrets";

/**
 * Output can hold the middle of a private key from an ordinary file.
 * Without the key's header it looks like any base64, so the workspace is searched for keys to compare it with.
 */
export class PrivateKeyFinder {
  constructor(
    private readonly files: FileReader,
    private readonly secrets: Secrets,
    private readonly search: Lazy<Search>,
  ) {}

  /** Learns the workspace's private keys if `output` could quote one. Resolves to whether it searched. */
  async learnFor(output: string): Promise<boolean> {
    const suspects = possibleKeyLines(output);
    if (suspects.length === 0) return false;
    const lines = await this.keyLines().catch(() => undefined);
    const data = lines?.map(({ value }) => value).join("");
    // `cut` and `grep -o` print parts of lines. Where the search has failed, no suspect can be ruled out.
    const parts = suspects.filter((suspect) => data?.includes(suspect) ?? true);
    this.secrets.learn([...(lines ?? []), ...parts.map((part) => credential("key", part))]);
    return true;
  }

  private async keyLines(): Promise<Credential[]> {
    const paths = await (await this.search()).filesHolding(KEY_MARK);
    return paths.flatMap((path) => {
      const text = attempt(() => this.files.readLossy(path, LIMITS.secretFileBytes));
      return typeof text === "string" ? privateKeyLines(text) : [];
    });
  }
}
