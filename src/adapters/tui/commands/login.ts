import type { AgentLink } from "../agent-link";
import type { DialogStack } from "../dialog-stack";
import { secretDialog } from "../dialogs";

/** Asks for a provider, unless `given` starts with one, and then for its key. */
export async function logIn(link: AgentLink, dialogs: DialogStack, given = ""): Promise<void> {
  const choices = link.agent.login.providers().map(({ id, keySource, needsKey }) => ({
    label: id,
    detail: keySource ? `has a key: ${keySource}` : needsKey ? undefined : "needs no key",
  }));
  const named = choices.find(({ label }) => label === given.split(/\s/)[0]);
  const provider = (named ?? (await dialogs.pick("Store a key for", choices)))?.label;
  if (!provider) return;
  const key = await dialogs.ask<string | undefined>((done) => secretDialog(`The API key for ${provider}`, done), true);
  if (key !== undefined) link.agent.login.store(provider, key);
}
